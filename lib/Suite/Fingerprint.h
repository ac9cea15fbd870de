// Tells a test from another that has the same id.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

/// A hash of the run's inputs and waits. Sensors are left out, since which of them a run lists
/// depends on the probes.
std::string stimulusFingerprint(const Model &model, const Run &run);

} // namespace ambit
