// Finds few tests that kill all the mutants that can be killed.
#pragma once

#include "Mutation/Judgement.h"

namespace ambit {

struct KillingOptions {
  /// Whether a test goes on to kill further mutants, where that costs less than a new one.
  bool extendsTests = true;
  double resetCost = 1;
  uint64_t maxLength = UINT64_MAX;
};

struct KillingSuite {
  /// Those that are needed besides the given ones.
  std::deque<Trial> trials;
  /// Positions of mutants that could be killed, but are not.
  std::vector<size_t> missed;
};

/// The arena cannot be used for another such search afterwards.
KillingSuite findKillingSuite(Arena &arena, llvm::ArrayRef<const Mutant *> mutants,
                              llvm::ArrayRef<Judgement> judgements, llvm::ArrayRef<Trial> given,
                              const KillingOptions &options, const Budget &budget);

} // namespace ambit
