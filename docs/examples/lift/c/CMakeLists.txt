# The same model, tested in C against a controller in C.
enable_language(C)
ambit_add_tests(lift-c-tests FRAMEWORK c MODEL ../Lift.amb CRITERION all-transition-pairs boundary-values
                SOURCES lift_adapter.c controller.c)
