ambit_add_layer(Search USES Coverage Proof Suite)
