// Adds to tests the calls that the model leaves undefined or blocks, which must change nothing.
#pragma once

#include "Emit/Suites/SuiteFormat.h"
#include "Semantics/Run.h"

namespace ambit {

struct ProbedSuite {
  enum class Role { Step, UndefinedCall, BlockedCall };

  /// Owns the facts of the runs.
  std::unique_ptr<TransitionSystem> system;
  std::vector<Run> runs;
  /// For each step of each run. Calls that are probes are undone.
  std::vector<std::vector<Role>> roles;
  std::vector<Test> tests;
};

/// Each call is probed once in the suite: for each state, or after each transition.
ProbedSuite addProbes(const SuiteJob &job);

} // namespace ambit
