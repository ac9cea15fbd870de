ambit_add_layer(Parse USES IR)
ambit_add_grammar(Parse Ambit)
ambit_add_grammar(Parse Estelle)
