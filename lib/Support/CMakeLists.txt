ambit_add_layer(Support)
target_include_directories(AmbitSupport PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(AmbitSupport SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(AmbitSupport PUBLIC LLVMSupport fmt::fmt Threads::Threads)
