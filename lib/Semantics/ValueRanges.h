// Bounds on the values of variables that follow from their assignments alone, in any order.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// For each scalar state variable of a statechart that cannot take every value of its type, an
/// interval that it never leaves: a flag that is never set, say, or a counter that only rises.
IdVector<VariableId, std::optional<Interval>> valueRangesOf(const Model &model);

} // namespace ambit
