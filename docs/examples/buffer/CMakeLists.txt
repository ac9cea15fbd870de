cmake_minimum_required(VERSION 3.25)
project(Buffer LANGUAGES CXX)
enable_testing()

if(NOT TARGET Ambit::ambit)
  find_package(Ambit REQUIRED)
endif()

# CTest runs the suite twice: on its own, and under GDB.
ambit_add_tests(buffer-tests
  MODEL Buffer.amb
  FRAMEWORK cppunit
  FIXTURE Buffer.fixture GDB
  SOURCES BufferAdapter.cpp)
