ambit_add_layer(Mutation USES Proof Observe)
