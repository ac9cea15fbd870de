pkg_check_modules(CGRAPH REQUIRED IMPORTED_TARGET libcgraph)
find_package(pugixml REQUIRED CONFIG)
ambit_add_layer(Import USES Parse PRIVATE PkgConfig::CGRAPH pugixml::pugixml)
ambit_add_grammar(Import StateDiagram)
