ambit_add_layer(Mutation USES Observe Proof)
