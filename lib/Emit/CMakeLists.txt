ambit_add_layer(Emit USES IR)
