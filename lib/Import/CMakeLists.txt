pkg_check_modules(CGRAPH REQUIRED IMPORTED_TARGET libcgraph)
ambit_add_layer(Import USES Parse PRIVATE PkgConfig::CGRAPH)
ambit_add_grammar(Import StateDiagram)
