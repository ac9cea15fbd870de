ambit_add_layer(IR USES Support)
