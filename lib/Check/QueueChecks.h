// What can go wrong with the interactions of a system of modules.
#pragma once

#include "Check/Checker.h"

namespace ambit {

/// For each queue, the first configuration from which no run takes out its head.
std::vector<Finding> stuckHeads(const Graph &graph);

/// The witness ends in a step in which the statement's interaction goes nowhere.
Finding lostOutput(const Model &model, StmtId output, Witness witness);

} // namespace ambit
