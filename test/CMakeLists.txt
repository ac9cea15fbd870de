find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(GTest REQUIRED CONFIG)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(ambit-unit ${unit_sources})
target_include_directories(ambit-unit PRIVATE unit)
target_link_libraries(ambit-unit PRIVATE AmbitDriver GTest::gtest_main)
# The tests' own code compiles twice as fast this way, and the work is done in the libraries.
target_compile_options(ambit-unit PRIVATE -O0)
set_target_properties(ambit-unit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_test(NAME unit COMMAND ambit-unit --gtest_brief=1)

add_executable(ambit-compare-relation Property/Relation/CompareRelation.cpp)
target_link_libraries(ambit-compare-relation PRIVATE AmbitParse AmbitProof)
add_executable(ambit-compare-cache Property/Cache/CompareCache.cpp)
target_link_libraries(ambit-compare-cache PRIVATE AmbitParse AmbitExplore)
set_target_properties(ambit-compare-relation ambit-compare-cache PROPERTIES COMPILE_OPTIONS -O0
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Only this program uses the generated lexer. ANTLR 4.7 writes u8 literals as C++17 has them.
set(generated ${PROJECT_BINARY_DIR}/lib/Parse/Generated)
add_executable(ambit-compare-grammar Parse/Grammar/CompareGrammar.cpp ${generated}/AmbitLexer.cpp)
set_source_files_properties(${generated}/AmbitLexer.cpp PROPERTIES
                            GENERATED ON COMPILE_OPTIONS "-w;-fno-char8_t")
target_include_directories(ambit-compare-grammar SYSTEM PRIVATE ${generated})
target_link_libraries(ambit-compare-grammar PRIVATE AmbitParse AmbitAntlr)
target_compile_options(ambit-compare-grammar PRIVATE -O0)
set_target_properties(ambit-compare-grammar PROPERTIES UNITY_BUILD OFF
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(Fuzz)

set(AMBIT_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
    "Public models and matrices; the tests that read them are unsupported without it")
# Debian and conda-forge keep these in different places.
find_program(AMBIT_LIT NAMES lit.py lit NAMES_PER_DIR REQUIRED
             HINTS ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit ${LLVM_TOOLS_BINARY_DIR})
find_path(AMBIT_LLVM_TOOLS FileCheck REQUIRED
          HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../libexec/llvm)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bin/ambit-lit @ONLY CONTENT [[#!/bin/sh
exec "@Python3_EXECUTABLE@" "@AMBIT_LIT@" -sv --no-progress-bar \
  --param "site=@CMAKE_CURRENT_BINARY_DIR@/lit.site.cfg.py" "$@"
]])
file(CHMOD ${PROJECT_BINARY_DIR}/bin/ambit-lit PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_test(NAME lit COMMAND ${PROJECT_BINARY_DIR}/bin/ambit-lit ${CMAKE_CURRENT_SOURCE_DIR}
                          --output ${CMAKE_CURRENT_BINARY_DIR}/results.json)
set_tests_properties(lit PROPERTIES TIMEOUT 1800)

# The manual's regression suite, whose coverage a lit test records and reduces.
set(regression ${PROJECT_SOURCE_DIR}/docs/examples/regression)
add_executable(roman-test ${regression}/Roman.cpp ${regression}/RomanTest.cpp)
target_compile_options(roman-test PRIVATE -O0 --coverage)
target_link_options(roman-test PRIVATE --coverage)
target_link_libraries(roman-test PRIVATE GTest::gtest_main)
set_target_properties(roman-test PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER ""
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The manual's example projects, which lit tests run with and without their planted bugs.
block()
  add_compile_options(-O0)
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(LIFT_TITAN ON)
  set(ABP_TITAN ON)
  add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/abp examples/abp)
  add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/lift examples/lift)
  add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/change examples/change)
  add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/buffer examples/buffer)
endblock()
