// A UML 2 state machine in XMI, as modelling tools write it.
#pragma once

#include "Import/Uml/Chart.h"
#include "Import/Uml/XmiIndex.h"

namespace ambit::uml {

bool isMachine(pugi::xml_node element);

Chart readMachine(Diagnostics &diags, XmiIndex &index, pugi::xml_node machine, const Snippet &name);

} // namespace ambit::uml
