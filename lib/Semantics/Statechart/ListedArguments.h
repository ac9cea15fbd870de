// Inputs whose arguments are tried one value after another, and not left to a solver.
//
// An argument often picks a region or an element of an array. Each value then has a small
// footprint, though the input's is the whole configuration.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

/// For each input: whether its values are few, or each is likely to be a case of its own anyway.
IdVector<EventId, uint8_t> findListedInputs(const Machine &machine, const ChartPlan &plan);

/// The input with each combination of arguments. Values near zero come first.
std::vector<FactList> listArguments(const Layout &layout, EventId input);

/// Whether the guard is false in every configuration, given the arguments that the machine has
/// bound.
bool isRuledOutByArguments(Machine &machine, ExprId guard);

} // namespace ambit
