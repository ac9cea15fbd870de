// Deadlocks and run-time errors that a guided search comes across.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

/// A sample cannot show that no step moves, so this lists them. False if there are too many.
bool isDeadlock(TransitionSystem &system, Config config);

// Each gives a run of the graph's system that fails as this one does, in no more steps.
Run shortenFault(const Graph &graph, const Run &run);
Run shortenDeadlock(const Graph &graph, const Run &run);

} // namespace ambit
