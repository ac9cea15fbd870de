# The same suite in TTCN-3.
include(../../Titan.cmake)
add_titan_tests(abp-titan MODULE AbpTests MODEL ../abp.stl PORT AbpPort.cc
                LIBRARIES abp-entity OPTIONS --criterion all-transition-pairs --components AB[1])
