ambit_add_layer(Diff USES Search)
