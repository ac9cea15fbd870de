find_package(pugixml REQUIRED CONFIG)
ambit_add_layer(Suite USES Import Explore PRIVATE pugixml::pugixml)
