# The same suite in TTCN-3.
include(../../Titan.cmake)
add_titan_tests(lift-titan MODULE LiftTests MODEL ../Lift.amb PORT LiftPort.cc
                LIBRARIES lift-controller OPTIONS --criterion all-transition-pairs,boundary-values)
