# add_titan_tests(target MODULE name MODEL file PORT source LIBRARIES library... OPTIONS option...)
# Generates a TTCN-3 module from a model, and builds it with Debian's Eclipse Titan.
find_program(TITAN_COMPILER compiler REQUIRED)
find_path(TITAN_INCLUDE_DIR TTCN3.hh PATH_SUFFIXES titan REQUIRED)
find_library(TITAN_LIBRARY ttcn3 PATH_SUFFIXES titan REQUIRED)

function(add_titan_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODULE;MODEL;PORT" "LIBRARIES;OPTIONS")
  set(model ${CMAKE_CURRENT_SOURCE_DIR}/${arg_MODEL})
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${arg_MODULE})
  add_custom_command(
    OUTPUT ${module}.ttcn
    COMMAND Ambit::ambit generate ${model} ${arg_OPTIONS} -o ${module}.ttcn
            --adapter ${CMAKE_CURRENT_SOURCE_DIR}/${arg_PORT}
    DEPENDS Ambit::ambit ${model}
    VERBATIM)
  add_custom_command(
    OUTPUT ${module}.cc ${module}.hh
    COMMAND ${TITAN_COMPILER} -L -D ${arg_MODULE}.ttcn
    DEPENDS ${module}.ttcn
    VERBATIM)
  set_source_files_properties(${module}.cc PROPERTIES COMPILE_OPTIONS -w)

  add_executable(${target} ${arg_PORT} ${module}.cc)
  target_compile_definitions(${target} PRIVATE LINUX)
  target_include_directories(${target} PRIVATE .)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${TITAN_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} ${TITAN_LIBRARY} crypto xml2)
endfunction()
