// Where a model's assumptions leave a tester nothing to do.
#pragma once

#include "Check/Findings.h"

namespace ambit {

/// For a configuration without a step: an assumption that keeps back an input which its states
/// take.
std::optional<Diagnostic::Note> blockingAssumption(TransitionSystem &system, Config config);

/// One for each assumption that ends some run of the graph in that way.
std::vector<Finding> assumptionsLeavingNoInput(const Graph &graph);

} // namespace ambit
