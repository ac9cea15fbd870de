// Says which state of one version of a model is which of another.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// For each state of one model, that of the other. Absent if it has none.
using StateMap = IdVector<StateId, StateId>;

struct StateMatch {
  StateMap newOfOld, oldOfNew;
};

/// By name, and for those that are left by their place and their transitions.
StateMatch matchStates(const Model &older, const Model &newer);

} // namespace ambit
