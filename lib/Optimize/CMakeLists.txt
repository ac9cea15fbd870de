pkg_check_modules(CBC REQUIRED cbc)
find_package(Boost REQUIRED CONFIG)

# CBC's shared libraries take longer to load than a small model takes to check. An archive costs
# nothing until it is called. LAPACK's own needs the Fortran runtime.
list(REMOVE_ITEM CBC_STATIC_LIBRARIES m pthread rt)
foreach(name IN LISTS CBC_STATIC_LIBRARIES ITEMS gfortran)
  find_library(AMBIT_LIBRARY_${name} NAMES lib${name}.a ${name}
               HINTS ${CBC_STATIC_LIBRARY_DIRS} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  if(AMBIT_LIBRARY_${name})
    list(APPEND cbc ${AMBIT_LIBRARY_${name}})
  endif()
endforeach()

# The Fortran runtime may need this one. It stays shared, since it is under the LGPL.
find_library(AMBIT_SHARED_QUADMATH libquadmath.so HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
if(AMBIT_SHARED_QUADMATH)
  list(APPEND cbc ${AMBIT_SHARED_QUADMATH})
endif()
ambit_add_layer(Optimize USES Parse Search
                PRIVATE ${cbc} Boost::headers)
target_include_directories(AmbitOptimize SYSTEM PRIVATE ${CBC_INCLUDE_DIRS})
# CBC's headers define macros and global names that other files should not meet.
set_source_files_properties(Cover/BranchAndCut.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
