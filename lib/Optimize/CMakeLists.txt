pkg_check_modules(CBC REQUIRED IMPORTED_TARGET cbc)
find_package(Boost REQUIRED CONFIG)
find_package(pugixml REQUIRED CONFIG)

ambit_add_layer(Optimize USES Parse Coverage
                PRIVATE PkgConfig::CBC Boost::headers pugixml::pugixml ${CSV_LIBRARY})
# Bit sets are counted in the innermost loops.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(AmbitOptimize PRIVATE -mpopcnt)
endif()
# CBC's headers define macros and global names that other files should not meet.
set_source_files_properties(Cover/BranchAndCut.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
