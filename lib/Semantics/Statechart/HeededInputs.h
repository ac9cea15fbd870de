// The inputs whose presence can change what a step of a statechart does.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// For each state, those that matter while it is active: it takes or defers them, or code that its
/// transitions may run asks about them with `not_yet`.
IdVector<StateId, std::vector<EventId>> heededInputsOf(const Model &model);

} // namespace ambit
