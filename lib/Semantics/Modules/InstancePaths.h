// Names the places where instances can come to be.
#pragma once

#include "Semantics/Modules/InstanceRunner.h"

namespace ambit {

/// Fills in the paths of `harness`, which is the model's. Returns each way that the system starts.
std::vector<World> addInstancePaths(InstanceRunner &runner, Harness &harness);

} // namespace ambit
