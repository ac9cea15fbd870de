// The parts of a Matrix for tests that have been replayed on their model.
#pragma once

#include "Mutation/Judgement.h"
#include "Optimize/Matrix.h"
#include "Search/Objective.h"

namespace ambit {

/// The requirements of the objective that the runs meet.
Relation requirementsMet(Objective &objective, llvm::ArrayRef<Run> runs);

/// The transitions that each run fires, in order.
IndexLists transitionsFired(const Model &model, llvm::ArrayRef<Run> runs);

/// `resetCost`, and for each step the `@cost`s of the transitions that it fires, or else 1.
double costOfSteps(const Model &model, const Run &run, double resetCost);

/// For each list of transitions, the logarithm of the product of their probabilities. Those without
/// one share what the others from their state leave. Reports where that cannot add up to 1.
std::vector<double> logProbabilities(Diagnostics &diags, const Model &model,
                                     const IndexLists &transitions);

/// Cartaxo's fault model: each output transition of a state that has several is a fault, and so is
/// each of `marked`. A test that fires one reveals it.
Relation outputFaults(const Model &model, const IndexLists &transitions,
                      llvm::ArrayRef<TransitionId> marked);

/// Those that have this name, or emit an output of this name.
std::vector<TransitionId> transitionsNamed(const Model &model, llvm::StringRef name);

/// The mutants that can be killed, for a suite of so many `tests` that has been judged.
Relation mutantsKilled(const Sources &sources, llvm::ArrayRef<const Mutant *> mutants,
                       llvm::ArrayRef<Judgement> judgements, size_t tests);

/// The items of both, for the same tests.
Relation sideBySide(const Relation &left, const Relation &right);

} // namespace ambit
