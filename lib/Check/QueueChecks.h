// What can go wrong with the interactions of a system of modules.
#pragma once

#include "Check/Checker.h"

namespace ambit {

/// For each queue, the first configuration from which no run takes out its head.
std::vector<Finding> stuckHeads(const Graph &graph);

/// For each `output`, the first step in which it goes nowhere.
std::vector<Finding> lostOutputs(const Graph &graph);

} // namespace ambit
