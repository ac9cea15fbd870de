// Properties of a model that its reachability graph decides.
#pragma once

#include "Check/Findings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind Deadlock{"deadlock"};
inline constexpr DiagnosticKind BrokenInvariant{"invariant"};
inline constexpr DiagnosticKind StuckQueue{"stuck-queue"};
inline constexpr DiagnosticKind Unreachable{"unreachable"};
} // namespace diag

enum class Verdict { Holds, Violated, Unknown };

std::string_view verdictName(Verdict verdict);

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

} // namespace ambit
