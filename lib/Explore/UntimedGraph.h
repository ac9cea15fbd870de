// A way to prove that something cannot happen in a model whose timers overlap.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

/// A graph of the same model in which any running timer may expire at any time. What does not
/// happen there cannot happen at all.
class UntimedGraph {
public:
  /// Is made only if `timed` lacks nothing but orders of deadlines.
  explicit UntimedGraph(const Graph &timed);
  /// Null unless it was made and is complete.
  Graph *get() { return graph && graph->isComplete() ? &*graph : nullptr; }

private:
  std::unique_ptr<TransitionSystem> system;
  std::optional<Graph> graph;
};

} // namespace ambit
