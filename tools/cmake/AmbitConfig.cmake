include("${CMAKE_CURRENT_LIST_DIR}/AmbitTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AmbitFunctions.cmake")
