// A run that shows that something can happen.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

struct Witness {
  /// A last step that faults has its source in place of a target.
  Run run;
  /// Whether no stimuli at all make a shorter one.
  bool isShortest;
  /// If the run goes on for ever: the first of the last steps, which are repeated.
  std::optional<size_t> loop;
};

/// For a run that breadth-first search has found first. It is shortest if no step is left out.
inline Witness listedWitness(const Graph &graph, Run run) {
  bool isShortest =
      run.length() <= 1 || (graph.system().gaps().empty() && !graph.hasSuccessiveWaits());
  return {std::move(run), isShortest};
}

} // namespace ambit
