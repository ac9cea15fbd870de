ambit_add_layer(Observe USES Semantics)
