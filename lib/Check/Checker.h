// The properties that every model should have, and its own invariants and temporal properties.
#pragma once

#include "Check/Findings.h"
#include "Search/SearchOptions.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind Deadlock{"deadlock"};
inline constexpr DiagnosticKind BrokenInvariant{"invariant"};
inline constexpr DiagnosticKind BrokenProperty{"property"};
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
  std::optional<Witness> evidence;
  /// Whether violating it is an error, and not just a warning.
  bool isRequired = false;
  struct Explanation {
    /// A transition or a state, or empty for the property as a whole.
    std::string subject;
    std::string reason;
  };
  /// If they were asked for: why no run has been found against it, or for a part of it.
  std::vector<Explanation> explanations;

  /// The evidence, or the witness of the first finding. Null if there is neither.
  const Witness *firstWitness() const;
};

struct CheckOptions {
  /// A predicate that some configuration should satisfy, or absent.
  ExprId reach;
  SearchOptions search;
  /// Whether a violation leaves the other properties the whole budget, or only a little more work.
  bool persists = false;
  /// Is told of a violation after which the search goes on for long.
  std::function<void(const std::string &property)> announce;
};

struct CheckResult {
  std::vector<Property> properties;
  /// Why the search is partial, besides the graph's limitations.
  std::vector<std::string> limits;
  /// Whether nothing is left open but what only the whole graph can decide.
  bool isSettled;
};

/// Explores `graph` as far as that helps. Its system needs the `hiding` probe.
CheckResult checkModel(Graph &graph, const CheckOptions &options);

} // namespace ambit
