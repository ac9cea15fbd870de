ambit_add_layer(Mutation USES Suite PRIVATE Threads::Threads)
