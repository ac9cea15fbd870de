// What exploring a model has shown to be wrong or has left out, and how the user is told.
#pragma once

#include "Explore/Graph.h"
#include "Search/Witness.h"
#include "Support/Warnings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind RunTimeError{"run-time-error"};
} // namespace diag

struct Finding {
  const DiagnosticKind *kind;
  Location location;
  std::string message;
  /// Absent where the finding is that no run does something.
  std::optional<Witness> witness;
  /// Another place that plays a part.
  std::optional<Diagnostic::Note> related;
};

/// For the way to a node of a graph, or to its first arc of some kind.
inline Witness witnessOf(const Graph &graph, const Path &path) {
  return listedWitness(graph, graph.runOf(path));
}

/// Those of the graph, and of `others` whose last step faults somewhere else.
std::vector<Finding> runTimeErrors(const Graph &graph, llvm::ArrayRef<Run> others = {});

/// Reports the finding, with its witness in notes.
void report(Diagnostics &diags, const TransitionSystem &system, const Finding &finding);

/// Says what the search left out and what bounds cut off, and then gives any `further` reasons.
void reportLimits(Diagnostics &diags, const Graph &graph, llvm::ArrayRef<std::string> further = {});

/// Shows `visit` each start and then each arc, nearest first, with a way to make its witness.
void forEachArc(const Graph &graph,
                llvm::function_ref<void(const Arc &, llvm::function_ref<Witness()> witness)> visit);

} // namespace ambit
