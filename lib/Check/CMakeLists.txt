ambit_add_layer(Check USES Search)
