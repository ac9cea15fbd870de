// Where in a test each of its requirements is met.
#pragma once

#include "Search/Score.h"

namespace ambit {

/// For each run, the first step that meets each requirement of Score::metBy. For paths and mutants
/// in long runs, it may be a later step.
std::vector<std::vector<uint32_t>> coveringSteps(Objective &objective, Objective::Part &part,
                                                 const Score &score, llvm::ArrayRef<Run> runs);

} // namespace ambit
