cmake_minimum_required(VERSION 3.25)
project(Lift LANGUAGES CXX)
enable_testing()

if(NOT TARGET Ambit::ambit)
  find_package(Ambit REQUIRED)
endif()

add_library(lift-controller STATIC Controller.cpp)
target_compile_features(lift-controller PUBLIC cxx_std_17)

ambit_check(lift-check MODEL Lift.amb OPTIONS --werror)
ambit_add_tests(lift-tests
  MODEL Lift.amb
  CRITERION thorough
  SOURCES LiftAdapter.cpp
  LIBRARIES lift-controller)

# The same controller as a program for `ambit run`.
find_package(nlohmann_json QUIET)
if(nlohmann_json_FOUND)
  add_executable(lift-server LiftServer.cpp)
  target_link_libraries(lift-server PRIVATE lift-controller nlohmann_json::nlohmann_json)
endif()

add_subdirectory(c)

option(LIFT_TITAN "Also build the TTCN-3 tests, which need Eclipse Titan" OFF)
if(LIFT_TITAN)
  add_subdirectory(titan)
endif()
