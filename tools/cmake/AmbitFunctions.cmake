# ambit_add_tests and ambit_check. docs/cmake.md describes them.
cmake_policy(VERSION 3.20...3.25)

# Checks the arguments that both functions take, and sets `model` and `command`: Ambit running
# `verb` on the model, writing `output` and a depfile beside it.
function(_ambit_command caller verb output)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    message(FATAL_ERROR "${caller}: unexpected argument '${word}'")
  endif()
  if(NOT DEFINED arg_MODEL)
    message(FATAL_ERROR "${caller}: MODEL needs the name of a file")
  endif()
  cmake_path(ABSOLUTE_PATH arg_MODEL NORMALIZE OUTPUT_VARIABLE model)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")

  set(command $<TARGET_FILE:Ambit::ambit> ${verb} "${model}" -o "${output}" --depfile "${output}.d")
  if(DEFINED arg_MODEL_NAME)
    list(APPEND command --model "${arg_MODEL_NAME}")
  endif()
  if(arg_ALLOW_UNDECIDED)
    list(PREPEND command sh -c [["$@" || test $? -eq 3]] sh)
  endif()
  set(model "${model}" PARENT_SCOPE)
  set(command ${command} ${arg_OPTIONS} PARENT_SCOPE)
endfunction()

# level-crossing gives LevelCrossingAdapter, and in C level_crossing_adapter.
function(_ambit_adapter_name name extension result)
  string(REGEX MATCHALL "[A-Za-z0-9]+" words "${name}")
  if(extension STREQUAL "c")
    string(JOIN _ joined ${words} adapter)
    string(REGEX REPLACE "([A-Z])([A-Z][a-z])" "\\1_\\2" joined ${joined})
    string(REGEX REPLACE "([a-z0-9])([A-Z])" "\\1_\\2" joined ${joined})
    string(TOLOWER ${joined} joined)
    set(${result} ${joined} PARENT_SCOPE)
    return()
  endif()
  set(joined "")
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 first)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${first} first)
    string(APPEND joined ${first}${rest})
  endforeach()
  set(${result} ${joined}Adapter PARENT_SCOPE)
endfunction()

function(ambit_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALLOW_UNDECIDED;GDB"
                        "MODEL;MODEL_NAME;FRAMEWORK;ADAPTER_NAME;FIXTURE"
                        "CRITERION;OPTIONS;SOURCES;LIBRARIES")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.ambit")
  set(extension cpp)
  if(arg_FRAMEWORK STREQUAL "c")
    set(extension c)
  endif()
  set(suite "${folder}/${target}.suite.${extension}")
  _ambit_command(ambit_add_tests generate "${suite}")
  if(NOT DEFINED arg_FRAMEWORK)
    set(arg_FRAMEWORK gtest)
  elseif(NOT arg_FRAMEWORK MATCHES "^(gtest|cppunit|c)$")
    message(FATAL_ERROR "ambit_add_tests: FRAMEWORK is gtest, cppunit or c, not '${arg_FRAMEWORK}'")
  elseif(arg_FRAMEWORK STREQUAL "c" AND NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "ambit_add_tests: FRAMEWORK c needs C among the project's languages")
  endif()
  if(NOT DEFINED arg_MODEL_NAME)
    cmake_path(GET model STEM LAST_ONLY arg_MODEL_NAME)
  endif()
  # The build must know the header's name before Ambit has read the model.
  if(NOT DEFINED arg_ADAPTER_NAME)
    _ambit_adapter_name("${arg_MODEL_NAME}" ${extension} arg_ADAPTER_NAME)
  endif()
  list(TRANSFORM arg_CRITERION PREPEND --criterion=)
  if(DEFINED arg_FIXTURE)
    cmake_path(ABSOLUTE_PATH arg_FIXTURE NORMALIZE)
    list(APPEND command --fixture "${arg_FIXTURE}")
  elseif(arg_GDB)
    message(FATAL_ERROR "ambit_add_tests: GDB needs a FIXTURE")
  endif()

  add_custom_command(
    OUTPUT "${suite}"
    BYPRODUCTS "${folder}/${arg_ADAPTER_NAME}.h"
    COMMAND ${command} ${arg_CRITERION} --format ${arg_FRAMEWORK}
            --adapter "${folder}/${arg_ADAPTER_NAME}.${extension}"
    DEPENDS Ambit::ambit "${model}" ${arg_FIXTURE}
    DEPFILE "${suite}.d"
    COMMENT "Generating tests from ${arg_MODEL}"
    VERBATIM)
  add_custom_target(${target}-generate DEPENDS "${suite}")

  add_executable(${target} "${suite}" ${arg_SOURCES})
  add_dependencies(${target} ${target}-generate)
  set_source_files_properties("${suite}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} PRIVATE "${folder}")
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})

  if(arg_FRAMEWORK STREQUAL "c")
    target_compile_features(${target} PRIVATE c_std_99)
    add_test(NAME ${target} COMMAND ${target})
    return()
  endif()
  target_compile_features(${target} PRIVATE cxx_std_17)
  if(arg_FRAMEWORK STREQUAL "gtest")
    if(NOT TARGET GTest::gtest_main)
      find_package(GTest REQUIRED)
    endif()
    target_link_libraries(${target} PRIVATE GTest::gtest_main)
    include(GoogleTest)
    gtest_discover_tests(${target} TEST_PREFIX ${target}. DISCOVERY_MODE PRE_TEST
                         DISCOVERY_TIMEOUT 60)
  else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(AMBIT_CPPUNIT REQUIRED IMPORTED_TARGET cppunit)
    target_link_libraries(${target} PRIVATE PkgConfig::AMBIT_CPPUNIT)
    add_test(NAME ${target} COMMAND ${target})
  endif()
  if(arg_GDB)
    find_program(AMBIT_GDB gdb REQUIRED)
    target_compile_options(${target} PRIVATE -g -O0)
    add_test(NAME ${target}.gdb COMMAND ${AMBIT_GDB} -nx -batch -x "${folder}/${target}.suite.gdb"
                                        --args $<TARGET_FILE:${target}>)
  endif()
endfunction()

function(ambit_check target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALLOW_UNDECIDED" "MODEL;MODEL_NAME" "OPTIONS")
  set(report "${CMAKE_CURRENT_BINARY_DIR}/${target}.ambit/report.txt")
  _ambit_command(ambit_check check "${report}")
  add_custom_command(
    OUTPUT "${report}"
    COMMAND ${command}
    DEPENDS Ambit::ambit "${model}"
    DEPFILE "${report}.d"
    COMMENT "Checking ${arg_MODEL}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${report}")
endfunction()
