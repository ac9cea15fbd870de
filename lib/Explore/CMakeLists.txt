ambit_add_layer(Explore USES Observe)
