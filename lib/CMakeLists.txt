# ambit_add_layer(Name [USES layer...] [PRIVATE library...])
# Makes the library AmbitName from every source file in and below the current folder.
function(ambit_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_USES PREPEND Ambit)
  add_library(Ambit${name} STATIC ${sources})
  target_link_libraries(Ambit${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# A layer includes only those before it.
add_subdirectory(Support)
add_subdirectory(IR)
add_subdirectory(Semantics)
add_subdirectory(Explore)
add_subdirectory(Suite)
add_subdirectory(Optimize)
add_subdirectory(Driver)
