ambit_add_layer(Driver USES IR Parse Import Optimize Emit)
set_source_files_properties(Driver.cpp PROPERTIES
                            COMPILE_DEFINITIONS AMBIT_VERSION="${PROJECT_VERSION}")
