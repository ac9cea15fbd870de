// Makes runs shorter without losing a goal: drops steps, splits a run in two, and plays one run on
// at the end of another.
#pragma once

#include "Search/Goals.h"

namespace ambit {

/// The result meets each of the `wanted` goals that `runs` do. Both belong to `system`. What it
/// costs is added to `work`.
std::vector<Run> shorten(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted,
                         std::vector<Run> runs, double resetCost, const Budget &budget, Work &work);

} // namespace ambit
