// The Matrix of tests that have been replayed on their model.
#pragma once

#include "Optimize/Matrix.h"
#include "Search/Mutants/Mutation.h"
#include "Search/Objective.h"

namespace ambit {

struct SuiteMatrixOptions {
  /// Whether a test costs `resetCost` and its steps, or 1. Absent: steps, if the model has `@cost`.
  std::optional<bool> countsSteps;
  double resetCost = 1;
  /// Weighs each test by the probabilities of its transitions.
  bool hasWeights = false;
  /// Cartaxo's fault model: each output transition of a state that has several is a fault. A test
  /// that fires one reveals it.
  bool assumesOutputFaults = false;
  /// Further faulty transitions. With any, that fault model is assumed too.
  std::vector<TransitionId> marked;
};

/// The runs are those of the objective's system. The result is of no use after an error.
Matrix makeSuiteMatrix(Objective &objective, llvm::ArrayRef<Run> runs, std::vector<std::string> ids,
                       const SuiteMatrixOptions &options, Diagnostics &diags);

/// The mutants that can be killed stand in for a kill matrix, if there is none. `mutation` must
/// have judged the matrix's tests.
void addMutants(Matrix &matrix, const Mutation &mutation, const Sources &sources,
                bool areRequirements);

/// The requirements of the objective that the runs meet.
Relation requirementsMet(Objective &objective, llvm::ArrayRef<Run> runs);

/// What a suite of some of the tests covers.
Summary summariseSelection(Objective &objective, llvm::ArrayRef<Run> kept, double resetCost,
                           const Sources &sources);

/// Those that have this name, or emit an output of this name.
std::vector<TransitionId> transitionsNamed(const Model &model, llvm::StringRef name);

} // namespace ambit
