# The same suite in TTCN-3, built with Debian's Eclipse Titan.
find_program(TITAN_COMPILER compiler REQUIRED)
find_path(TITAN_INCLUDE_DIR TTCN3.hh PATH_SUFFIXES titan REQUIRED)
find_library(TITAN_LIBRARY ttcn3 PATH_SUFFIXES titan REQUIRED)

set(model ${CMAKE_CURRENT_SOURCE_DIR}/../Lift.amb)
add_custom_command(
  OUTPUT LiftTests.ttcn
  COMMAND Ambit::ambit generate ${model} --criterion all-transition-pairs,boundary-values
          -o LiftTests.ttcn --adapter ${CMAKE_CURRENT_SOURCE_DIR}/LiftPort.cc
  DEPENDS Ambit::ambit ${model}
  VERBATIM)
add_custom_command(
  OUTPUT LiftTests.cc LiftTests.hh
  COMMAND ${TITAN_COMPILER} -L -D LiftTests.ttcn
  DEPENDS LiftTests.ttcn
  VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/LiftTests.cc PROPERTIES COMPILE_OPTIONS -w)

add_executable(lift-titan LiftPort.cc ${CMAKE_CURRENT_BINARY_DIR}/LiftTests.cc)
target_compile_definitions(lift-titan PRIVATE LINUX)
target_include_directories(lift-titan PRIVATE .)
target_include_directories(lift-titan SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${TITAN_INCLUDE_DIR})
target_link_libraries(lift-titan PRIVATE lift-controller ${TITAN_LIBRARY} crypto xml2)
