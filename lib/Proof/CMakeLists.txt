ambit_add_layer(Proof USES Semantics)
