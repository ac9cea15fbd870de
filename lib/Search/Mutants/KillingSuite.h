// Finds few tests that kill mutants. Each mutant first meets the tests so far, and only a survivor
// is searched for.
#pragma once

#include "Search/Mutants/Judgement.h"

namespace ambit {

struct KillingOptions {
  /// Whether a test goes on to kill further mutants, where that costs less than a new one.
  bool extendsTests = true;
  double resetCost = 1;
  uint64_t maxLength = UINT64_MAX;
};

/// Adds to `runs`, which are of `system`, the tests that kill what they do not, of the mutants that
/// are known to be killable. Returns the positions of those that are missed all the same.
std::vector<size_t> addKillingRuns(Seeds &seeds, llvm::ArrayRef<const Mutant *> mutants,
                                   llvm::ArrayRef<Judgement> judgements,
                                   const KillingOptions &options, TransitionSystem &system,
                                   std::vector<Run> &runs);

/// How many more steps a suite of so many may get for the sake of faults that no criterion counts.
inline uint64_t roomInSuite(uint64_t steps) {
  constexpr uint64_t LongSuite = 2400;
  return LongSuite - std::min(steps, LongSuite);
}

/// Like addKillingRuns, for mutants that have no verdicts and runs that cover the model. It kills
/// what it can with so much work.
void addRunsToKillSome(Seeds &seeds, llvm::ArrayRef<const Mutant *> mutants, Work allowance,
                       const KillingOptions &options, TransitionSystem &system,
                       std::vector<Run> &runs);

} // namespace ambit
