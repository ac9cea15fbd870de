// Bounded model checking: asks the solver for a run of one step, then of two, and so on.
#pragma once

#include "Proof/StepRelation.h"

namespace ambit {

struct SolvedStep {
  FactList stimulus;
  /// Of each part, after it.
  std::vector<int64_t> values;
};

struct SolvedRun {
  std::vector<SolvedStep> steps;
  /// The targets that hold in its last step.
  FormulaList shown;
};

/// A shortest run from `source`, or from before the start, in whose last step some target holds.
/// Empty if the solver must stop first. It is only a proposal until it has been replayed.
SolvedRun solveForRun(const StepRelation &relation, FormulaSolver &solver, Config source,
                      llvm::ArrayRef<FormulaId> targets);

} // namespace ambit
