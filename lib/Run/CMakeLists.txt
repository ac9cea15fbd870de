ambit_add_layer(Run USES Generate Emit)
