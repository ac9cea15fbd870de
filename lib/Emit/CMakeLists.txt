ambit_add_layer(Emit USES Coverage)
