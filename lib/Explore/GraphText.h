// Paths and configurations as users read them.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

/// `pin(1) cancel`: the stimuli of a path, as `simulate --inputs` takes them.
std::string inputsText(const Graph &graph, const Path &path);

/// `AskPin, tries=1`
std::string configText(const TransitionSystem &system, Config config);

} // namespace ambit
