// Runs a stored or written test on the model.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Vocabulary.h"

namespace ambit {

struct Replay {
  enum class Problem {
    Misfit,   ///< The step names something that the model lacks.
    Mismatch, ///< The model does not do what the step expects.
    Error,    ///< The model goes wrong.
    Limit,    ///< The step exceeds a limit or a bound.
  };
  struct Failure {
    Problem problem;
    /// From 1; 0 is the start.
    size_t step;
    /// Of the step, or of the fault in the model.
    Location location;
    std::string message;
  };

  /// As far as it got.
  Run run;
  std::optional<Failure> failure;
};

/// Finds a run that agrees with all that the test expects. Where several do, it takes the one that
/// makes the earliest choices. Output steps of an LTS that a written test leaves out are filled in.
Replay replay(TransitionSystem &system, const Vocabulary &vocabulary, const Test &test);

} // namespace ambit
