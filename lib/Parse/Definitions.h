// Lists what a file declares, from its syntax alone. The checker adds locals and uses.
#pragma once

#include "Parse/NameIndex.h"

namespace ambit {

void addDefinitions(const Sources &sources, const ast::File &file, NameIndex &index);

} // namespace ambit
