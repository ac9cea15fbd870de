ambit_add_layer(Mutation USES Proof Suite PRIVATE Threads::Threads)
