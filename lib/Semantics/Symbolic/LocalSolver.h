// Solves a query by changing one unknown at a time. It takes microseconds and finds most answers
// to guards as people write them, but proves nothing when it fails.
#pragma once

#include "Semantics/Symbolic/Solver.h"

namespace ambit {

/// Values near `start` that meet the query's constraints and give its term the `wanted` value. What
/// that costs is added to `work`.
std::optional<Valuation> solveLocally(const Terms &terms, const Query &query, int64_t wanted,
                                      const Valuation &start, Work &work);

} // namespace ambit
