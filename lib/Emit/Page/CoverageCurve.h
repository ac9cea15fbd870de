// How coverage grows as a suite is run from its first step to its last.
#pragma once

#include "Search/Score.h"

namespace ambit {

struct CurvePoint {
  uint64_t steps;
  uint64_t covered;
};

/// Exact at every step of a short suite, and at evenly spaced steps of a long one.
std::vector<CurvePoint> coverageCurve(Objective &objective, Objective::Part &part,
                                      const Score &score, llvm::ArrayRef<Run> runs);

} // namespace ambit
