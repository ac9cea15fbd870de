// The table of coverage criteria.
#pragma once

#include "Coverage/Requirements.h"
#include "Explore/View.h"
#include "IR/Printer.h"
#include "Support/Diagnostics.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind Inapplicable{"inapplicable"};
inline constexpr DiagnosticKind SkippedCriterion{"skipped-criterion", Severity::Note};
} // namespace diag

struct CriterionOptions {
  /// How often a path may visit a configuration, for the k criteria.
  unsigned k = 2;
  /// How often a scenario may take each back arc.
  unsigned loops = 1;
  bool loopStubs = false;
  /// The number of variables in the longest data-flow chain.
  unsigned levels = 2;
  /// How many states an implementation may have beyond the model's, for `complete`.
  unsigned extraStates = 0;
  std::optional<uint64_t> maxLength;
  /// Whether tests are to be made, so that a count past MaxWitnesses need not be finished.
  bool needsWitnesses = false;
  std::vector<StateId> components;
  /// Confines tests to those that realise it.
  std::optional<Purpose> purpose;
  /// Whether requirements are to be met step by step, which whole paths cannot be.
  bool isOnline = false;
  /// Whether the caller adds requirements of its own, so that none of the criteria need apply.
  bool isSupplemented = false;
};

/// What a criterion is applied to. All of it outlives the requirements.
struct CoverageSubject {
  const Model &model;
  const Printer &printer;
  TransitionSystem &system;
  /// Null unless the criterion needs the graph.
  const View *view;
  const CriterionOptions &options;
  Diagnostics &diags;
  /// Why the criterion does not apply. Empty if it does.
  std::string &refusal;

  /// For a maker to return.
  std::nullptr_t refuse(const std::string &why) const {
    refusal = why;
    return nullptr;
  }
};

using MadeRequirements = std::unique_ptr<Requirements>;

struct Criterion {
  /// Whether the requirements are read off the model, or off its whole reachability graph.
  enum class Basis { Model, Graph };

  std::string_view name;
  Basis basis;
  /// Returns null after reporting an error.
  MadeRequirements (*make)(const CoverageSubject &);
  Probes probes;
  /// What to suggest when this one asks for too much.
  std::string_view cheaper = "all-transitions";
};

/// The union that is recommended for finding faults.
inline constexpr std::string_view ThoroughCriterion = "thorough";

/// The criteria's names, and those of that union and of the incremental strategies.
std::vector<std::string> criterionNames();

/// The criteria that a name stands for: one, the parts of the union, or the stages of a strategy
/// that apply to `model`.
std::vector<const Criterion *> criteriaNamed(std::string_view name, const Model &model);
bool isStrategy(std::string_view name);

// The makers, by the file that defines them.

MadeRequirements allStates(const CoverageSubject &);
MadeRequirements allTransitions(const CoverageSubject &);

MadeRequirements allTags(const CoverageSubject &);

MadeRequirements allProperties(const CoverageSubject &);

MadeRequirements allConfigurations(const CoverageSubject &);
MadeRequirements allArcs(const CoverageSubject &);
MadeRequirements allBroadcasts(const CoverageSubject &);
MadeRequirements allHistoryConfigurations(const CoverageSubject &);

MadeRequirements allLoopFreePaths(const CoverageSubject &);
MadeRequirements allSimplePaths(const CoverageSubject &);
MadeRequirements allOneLoopPaths(const CoverageSubject &);
MadeRequirements allKConfigurationPaths(const CoverageSubject &);
MadeRequirements allKC0Paths(const CoverageSubject &);
MadeRequirements allPaths(const CoverageSubject &);
MadeRequirements allScenarios(const CoverageSubject &);
MadeRequirements allRoundTrips(const CoverageSubject &);

/// Which evaluations of a transition's guard are required.
enum class Logic { Fires, Predicate, Combinatorial, Mcdc };
MadeRequirements guardCoverage(const CoverageSubject &, Logic logic, bool unguardedToo);
MadeRequirements pairCoverage(const CoverageSubject &, Logic logic);
MadeRequirements boundaryValues(const CoverageSubject &);
MadeRequirements allBranches(const CoverageSubject &);
MadeRequirements allValues(const CoverageSubject &);
MadeRequirements deadlines(const CoverageSubject &);
MadeRequirements completeSuite(const CoverageSubject &);
MadeRequirements robustness(const CoverageSubject &);
MadeRequirements pairRobustness(const CoverageSubject &);

enum class FlowGoal { Defs, DefUsePairs, Uses, SerialChains, ParallelChains };
MadeRequirements dataFlow(const CoverageSubject &, FlowGoal goal);

} // namespace ambit
