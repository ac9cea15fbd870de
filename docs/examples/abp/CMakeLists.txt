cmake_minimum_required(VERSION 3.25)
project(Abp LANGUAGES CXX)
enable_testing()

if(NOT TARGET Ambit::ambit)
  find_package(Ambit REQUIRED)
endif()

add_library(abp-entity STATIC Entity.cpp)
target_compile_features(abp-entity PUBLIC cxx_std_17)

ambit_add_tests(abp-tests
  MODEL abp.stl
  CRITERION all-transition-pairs
  OPTIONS --components AB[1]
  SOURCES AbpAdapter.cpp
  LIBRARIES abp-entity)

option(ABP_TITAN "Also build the TTCN-3 tests, which need Eclipse Titan" OFF)
if(ABP_TITAN)
  add_subdirectory(titan)
endif()
