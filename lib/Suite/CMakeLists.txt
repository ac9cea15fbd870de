find_package(pugixml REQUIRED CONFIG)
ambit_add_layer(Suite USES Import Observe Explore PRIVATE pugixml::pugixml)
