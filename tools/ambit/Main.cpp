#include "Driver/Driver.h"

int main(int argc, char **argv) { return ambit::runAmbit({argv + 1, argv + argc}); }
