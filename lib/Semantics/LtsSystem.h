// The semantics of a labelled transition system: a configuration is a state, a step a transition.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

std::unique_ptr<TransitionSystem> makeLtsSystem(const Model &model, SystemOptions options);

} // namespace ambit
