# Finds ANTLR's generator and its C++ runtime, and generates parsers.
find_program(AMBIT_ANTLR antlr4 REQUIRED DOC "ANTLR's generator")
find_path(AMBIT_ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED
          DOC "The headers of ANTLR's C++ runtime")
# The runtime's own CMake package asks for libuuid, which it does not need.
find_library(AMBIT_ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime NAMES_PER_DIR REQUIRED
             DOC "ANTLR's C++ runtime")
add_library(AmbitAntlr INTERFACE)
target_include_directories(AmbitAntlr SYSTEM INTERFACE ${AMBIT_ANTLR_INCLUDE_DIR})
target_link_libraries(AmbitAntlr INTERFACE ${AMBIT_ANTLR_RUNTIME})

# Code from one generator fails against another's runtime with hundreds of compiler errors.
block()
  execute_process(COMMAND ${AMBIT_ANTLR} OUTPUT_VARIABLE usage ERROR_VARIABLE usage)
  if(NOT usage MATCHES "Version ([0-9]+\\.[0-9]+)")
    message(FATAL_ERROR "ANTLR's generator, ${AMBIT_ANTLR}, does not run. It needs Java.\n${usage}")
  endif()
  set(generator ${CMAKE_MATCH_1})

  # The runtime has stated its version in a header since 4.10. The earlier ones take the same code.
  set(runtime "4.9 or earlier")
  if(EXISTS ${AMBIT_ANTLR_INCLUDE_DIR}/Version.h)
    file(READ ${AMBIT_ANTLR_INCLUDE_DIR}/Version.h header)
    string(REGEX REPLACE ".*VERSION_MAJOR ([0-9]+).*VERSION_MINOR ([0-9]+).*" "\\1.\\2" runtime
           "${header}")
  endif()
  if(NOT generator STREQUAL runtime
     AND NOT (generator VERSION_LESS 4.10 AND runtime STREQUAL "4.9 or earlier"))
    message(FATAL_ERROR "ANTLR's generator and runtime do not match.\n"
                        "  generator: ${generator}, ${AMBIT_ANTLR}\n"
                        "  runtime:   ${runtime}, ${AMBIT_ANTLR_INCLUDE_DIR}\n"
                        "Install both in one version. Then set AMBIT_ANTLR to the generator, or "
                        "AMBIT_ANTLR_INCLUDE_DIR and AMBIT_ANTLR_RUNTIME to the runtime.")
  endif()
endblock()

# ambit_add_grammar(Layer Name)
# Adds NameParser, generated from grammar/Name.g4, to a layer. The layer makes the tokens itself.
function(ambit_add_grammar layer name)
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name}.g4)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/Generated)
  set(parser ${generated}/${name}Parser)
  add_custom_command(
    OUTPUT ${parser}.cpp ${parser}.h ${generated}/${name}Lexer.cpp ${generated}/${name}Lexer.h
    COMMAND ${AMBIT_ANTLR} -Dlanguage=Cpp -Werror -no-listener -package ambit -Xexact-output-dir
            -o ${generated} ${grammar}
    DEPENDS ${grammar}
    COMMENT "Generating the ${name} parser"
    VERBATIM)
  set_source_files_properties(${parser}.cpp PROPERTIES
                              COMPILE_OPTIONS "-w;-O1" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(Ambit${layer} PRIVATE ${parser}.cpp)
  target_include_directories(Ambit${layer} SYSTEM PRIVATE ${generated})
  target_link_libraries(Ambit${layer} PRIVATE AmbitAntlr)
endfunction()
