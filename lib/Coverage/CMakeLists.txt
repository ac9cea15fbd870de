ambit_add_layer(Coverage USES Explore Mutation)
