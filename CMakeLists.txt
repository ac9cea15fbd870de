cmake_minimum_required(VERSION 3.25)
# C is enabled because LLVM's package runs C checks.
project(Ambit VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compiler and static analyser for model-based testing")

option(AMBIT_BUILD_TESTS "Build Ambit's own tests" ${PROJECT_IS_TOP_LEVEL})
option(AMBIT_WERROR "Treat compiler warnings as errors" OFF)
set(AMBIT_SANITIZE "" CACHE STRING "Sanitizers for Ambit's own code, as for -fsanitize")

if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_BUILD_TYPE)
  # Inside another project Ambit is a build tool: it should be quick whatever that project's type.
  add_compile_options(-O2)
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
if(CMAKE_UNITY_BUILD)
  # A unity file includes by absolute path, which would keep checkouts from sharing a ccache.
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}=..)
endif()
if(NOT PROJECT_IS_TOP_LEVEL OR NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections
                    $<$<BOOL:${AMBIT_WERROR}>:-Werror>)
add_link_options(-Wl,--as-needed -Wl,--gc-sections)

find_program(AMBIT_CCACHE ccache)
if(AMBIT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${AMBIT_CCACHE})
endif()

find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(fmt REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(lib)
if(AMBIT_SANITIZE)
  # Every layer and program inherits these, and the examples do not.
  target_compile_options(AmbitSupport PUBLIC -O1 -g1 -Wno-maybe-uninitialized -D_GLIBCXX_ASSERTIONS
                         -fsanitize=${AMBIT_SANITIZE})
  # As a shared library beside ASan, UBSan would ignore its log_path. Relocating its data would
  # double the time that each run takes to start.
  target_link_options(AmbitSupport PUBLIC -fsanitize=${AMBIT_SANITIZE}
                      -static-libasan -static-libubsan -no-pie)
endif()
add_subdirectory(tools/ambit)
add_subdirectory(tools/cmake)
if(AMBIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
