// Whether a model has anything that a bound may cut off.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Whether a statechart defers events, or sends itself any.
bool queuesEvents(const Model &model);

/// Whether a bound, given or by default, may disable steps.
bool hasBounds(const Model &model, const SystemOptions &options);

} // namespace ambit
