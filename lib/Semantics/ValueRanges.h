// Bounds on the values of variables that follow from their assignments alone, in any order.
#pragma once

#include "IR/Model.h"

#include <map>

namespace ambit {

/// For each scalar state variable of a statechart that cannot take every value of its type, an
/// interval that it never leaves: a flag that is never set, say, or a counter that only rises.
IdVector<VariableId, std::optional<Interval>> valueRangesOf(const Model &model);

/// A counter is a state variable that is only set to constants, and changed by constants. For each,
/// the values that it can have if it is changed at most so often.
std::map<VariableId, Interval> counterRangesOf(const Model &model, int64_t steps);

} // namespace ambit
