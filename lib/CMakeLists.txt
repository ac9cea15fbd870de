# ambit_add_layer(Name [USES layer...] [PRIVATE library...])
# Makes the library AmbitName from every source file in and below the current folder.
function(ambit_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_USES PREPEND Ambit)
  add_library(Ambit${name} STATIC ${sources})
  target_link_libraries(Ambit${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

find_program(AMBIT_ANTLR antlr4 REQUIRED)
find_package(antlr4-runtime REQUIRED CONFIG)
# The package's own target asks for libuuid, which the runtime does not need.
find_library(AMBIT_ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

# ambit_add_grammar(Layer Name)
# Adds NameParser, generated from grammar/Name.g4, to a layer. The layer makes the tokens itself.
function(ambit_add_grammar layer name)
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name}.g4)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/Generated)
  set(parser ${generated}/${name}Parser)
  add_custom_command(
    OUTPUT ${parser}.cpp ${parser}.h
    COMMAND ${AMBIT_ANTLR} -Dlanguage=Cpp -Werror -no-listener -package ambit -Xexact-output-dir
            -o ${generated} ${grammar}
    DEPENDS ${grammar}
    COMMENT "Generating the ${name} parser"
    VERBATIM)
  set_source_files_properties(${parser}.cpp PROPERTIES
                              COMPILE_OPTIONS "-w;-O1" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(Ambit${layer} PRIVATE ${parser}.cpp)
  target_include_directories(Ambit${layer} SYSTEM PRIVATE ${generated} ${ANTLR4_INCLUDE_DIR})
  target_link_libraries(Ambit${layer} PRIVATE ${AMBIT_ANTLR_RUNTIME})
endfunction()

# test/Project/Inputs/layers.py lists the layers that each may include.
add_subdirectory(Support)
add_subdirectory(IR)
add_subdirectory(Parse)
add_subdirectory(Import)
add_subdirectory(Semantics)
add_subdirectory(Proof)
add_subdirectory(Observe)
add_subdirectory(Explore)
add_subdirectory(Suite)
add_subdirectory(Coverage)
add_subdirectory(Mutation)
add_subdirectory(Search)
add_subdirectory(Check)
add_subdirectory(Generate)
add_subdirectory(Optimize)
add_subdirectory(Emit)
add_subdirectory(Run)
add_subdirectory(Driver)
