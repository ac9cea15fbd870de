ambit_add_layer(Search USES Coverage Suite PRIVATE Threads::Threads)
