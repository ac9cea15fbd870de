find_program(AMBIT_ANTLR antlr4 REQUIRED)
find_package(antlr4-runtime REQUIRED CONFIG)
# The package's own target asks for libuuid, which the runtime does not need.
find_library(AMBIT_ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

set(grammar ${PROJECT_SOURCE_DIR}/grammar/Ambit.g4)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/Generated)
add_custom_command(
  OUTPUT ${generated}/AmbitParser.cpp ${generated}/AmbitParser.h
  COMMAND ${AMBIT_ANTLR} -Dlanguage=Cpp -Werror -no-listener -package ambit -Xexact-output-dir
          -o ${generated} ${grammar}
  DEPENDS ${grammar}
  COMMENT "Generating the parser"
  VERBATIM)
set_source_files_properties(${generated}/AmbitParser.cpp PROPERTIES
                            COMPILE_OPTIONS "-w;-O1" SKIP_UNITY_BUILD_INCLUSION ON)

ambit_add_layer(Parse USES IR PRIVATE ${AMBIT_ANTLR_RUNTIME})
target_sources(AmbitParse PRIVATE ${generated}/AmbitParser.cpp)
target_include_directories(AmbitParse SYSTEM PRIVATE ${generated} ${ANTLR4_INCLUDE_DIR})
