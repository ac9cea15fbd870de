cmake_minimum_required(VERSION 3.25)
project(Changer LANGUAGES CXX)
enable_testing()

if(NOT TARGET Ambit::ambit)
  find_package(Ambit REQUIRED)
endif()

# A test ends at the first choice that it did not foresee, so many short tests beat one long one.
ambit_add_tests(changer-tests
  MODEL Changer.amb
  CRITERION all-arcs
  OPTIONS --strategy tree
  FRAMEWORK cppunit
  SOURCES ChangerAdapter.cpp)
