ambit_add_layer(Driver USES Parse Import Lsp Generate Diff Optimize Emit Run)
set_source_files_properties(Driver.cpp PROPERTIES
                            COMPILE_DEFINITIONS AMBIT_VERSION="${PROJECT_VERSION}")
