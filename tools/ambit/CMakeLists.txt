add_executable(ambit Main.cpp)
target_link_libraries(ambit PRIVATE AmbitDriver)
set_target_properties(ambit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
