ambit_add_layer(Suite USES Observe)
