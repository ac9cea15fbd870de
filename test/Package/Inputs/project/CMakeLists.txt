# A user's project. It gets Ambit from a git URL if AMBIT_URL is set, and otherwise finds it.
cmake_minimum_required(VERSION 3.25)
project(Turnstile LANGUAGES CXX)
enable_testing()

if(AMBIT_URL)
  include(FetchContent)
  FetchContent_Declare(Ambit GIT_REPOSITORY ${AMBIT_URL} GIT_TAG main ${AMBIT_FOLDERS})
  FetchContent_MakeAvailable(Ambit)
else()
  find_package(Ambit 0.1 REQUIRED)
endif()

ambit_check(model-check MODEL models/coin-gate.amb)
ambit_add_tests(gate-tests MODEL models/coin-gate.amb CRITERION all-transitions all-arcs
                SOURCES Gate.cxx)

ambit_check(endless-check MODEL models/coin-gate.amb MODEL_NAME Gate ALLOW_UNDECIDED
            OPTIONS --max-configurations 1)
