pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
ambit_add_layer(Semantics USES IR PRIVATE PkgConfig::Z3)
