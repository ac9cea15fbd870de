// What exploring a model has shown to be wrong or has left out, and how the user is told.
#pragma once

#include "Explore/Graph.h"
#include "Support/Warnings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind RunTimeError{"run-time-error"};
} // namespace diag

struct Finding {
  const DiagnosticKind *kind;
  Location location;
  std::string message;
  /// A shortest run that shows it. Empty where the finding is that there is none.
  Path witness;
  /// Another place that plays a part.
  std::optional<Diagnostic::Note> related;
};

std::vector<Finding> runTimeErrors(const Graph &graph);

/// Reports the finding, with its witness in notes.
void report(Diagnostics &diags, const Graph &graph, const Finding &finding);

/// Says what the search left out and what bounds cut off.
void reportLimits(Diagnostics &diags, const Graph &graph);

/// Shows `visit` each start and then each arc, nearest first, with a way to make its witness.
void forEachArc(const Graph &graph,
                llvm::function_ref<void(const Arc &, llvm::function_ref<Path()> witness)> visit);

} // namespace ambit
