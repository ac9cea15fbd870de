// The searches that the solver takes turns with.
#pragma once

#include "Optimize/Cover/Problem.h"
#include "Support/Random.h"

namespace ambit::cover {

/// The best cover that a local search from `start` meets. It stops at one that costs `enough`.
Indices searchLocally(const Problem &problem, const Indices &start, Cost enough, Random &random,
                      Effort effort, const Budget &budget);

/// What a complete search for a cover that costs less than a cutoff has learnt.
struct Proof {
  std::optional<Indices> cover;
  /// No cover costs less than this, which is at most the cutoff.
  Cost lowerBound = 0;
};

/// Enumerates on bit sets. It settles problems whose covers have few sets, which are just those
/// where a linear relaxation says least.
Proof searchExhaustively(const Problem &problem, Cost cutoff, Effort effort, const Budget &budget);

Proof branchAndCut(const Problem &problem, Cost cutoff, Effort effort, const Budget &budget);

} // namespace ambit::cover
