find_package(pugixml REQUIRED CONFIG)
ambit_add_layer(Run USES Emit PRIVATE pugixml::pugixml)
