// Properties of a model that its reachability graph decides.
#pragma once

#include "Explore/Graph.h"
#include "Support/Warnings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind Deadlock{"deadlock"};
inline constexpr DiagnosticKind BrokenInvariant{"invariant"};
inline constexpr DiagnosticKind RunTimeError{"run-time-error"};
inline constexpr DiagnosticKind StuckQueue{"stuck-queue"};
inline constexpr DiagnosticKind Unreachable{"unreachable"};
} // namespace diag

enum class Verdict { Holds, Violated, Unknown };

std::string_view verdictName(Verdict verdict);

struct Finding {
  const DiagnosticKind *kind;
  Location location;
  std::string message;
  /// A shortest run that shows it. Empty where the finding is that there is none.
  Path witness;
  /// Another place that plays a part.
  std::optional<Diagnostic::Note> related;
};

struct Property {
  std::string name;
  Verdict verdict = Verdict::Holds;
  std::vector<Finding> findings;
  /// For a property that holds because a run exists.
  Path evidence;
  /// Whether violating it is an error, and not just a warning.
  bool isRequired = false;
};

/// Explores `graph` and decides the properties. Its system needs the `hiding` probe. `reach` is a
/// predicate that some configuration should satisfy, or absent.
std::vector<Property> checkModel(Graph &graph, ExprId reach);

std::vector<Finding> runTimeErrors(const Graph &graph);

/// Reports the finding, with its witness in notes.
void report(Diagnostics &diags, const Graph &graph, const Finding &finding);

/// Says what the search left out and what bounds cut off.
void reportLimits(Diagnostics &diags, const Graph &graph);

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
