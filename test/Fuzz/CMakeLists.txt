# tools/fuzz builds this with Clang, in a folder of its own. Other builds only lint it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ambit-fuzz EXCLUDE_FROM_ALL ${sources})
target_compile_definitions(ambit-fuzz PRIVATE AMBIT_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
target_link_libraries(ambit-fuzz PRIVATE AmbitImport AmbitLsp AmbitOptimize)
target_link_options(ambit-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(ambit-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer")
  return()
endif()

# Naming these readers' files spares building the rest of their layers.
foreach(file Emit/Bindings/Signature.cpp Emit/Reports/JudgementsReader.cpp
             Emit/Reports/MutationReport.cpp Emit/Robustness/Fixture.cpp
             Emit/Traceability/RequirementList.cpp Run/Logs/LogReader.cpp Run/Protocol.cpp
             Run/ResultsReader.cpp)
  target_sources(ambit-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/lib/${file})
endforeach()
# The generated parsers take a minute longer to compile if they are optimised.
foreach(layer AmbitParse AmbitImport)
  get_target_property(parsers ${layer} SOURCES)
  list(FILTER parsers INCLUDE REGEX /Generated/)
  set_source_files_properties(${parsers} TARGET_DIRECTORY ${layer} PROPERTIES COMPILE_OPTIONS -w)
endforeach()
