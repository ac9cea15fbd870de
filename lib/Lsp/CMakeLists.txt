ambit_add_layer(Lsp USES Parse)
