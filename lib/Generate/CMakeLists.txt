ambit_add_layer(Generate USES Search)
