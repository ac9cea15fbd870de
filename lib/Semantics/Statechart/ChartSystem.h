// A statechart as a transition system.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

std::unique_ptr<TransitionSystem> makeChartSystem(const Model &model, SystemOptions options);

} // namespace ambit
