// In which order a model's code runs within a step.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// Otherwise a guard sees what the step's earlier actions have stored.
bool guardsSeeStartOfStep(const Model &model);

/// Whether there is one active basic state, and one transition's code runs after another's, so that
/// the code can only run along the chart's arrows.
bool hasOneThreadOfControl(const Model &model);

} // namespace ambit
