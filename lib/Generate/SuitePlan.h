// Turns what a search has reached into tests.
#pragma once

#include "Generate/Generator.h"

namespace ambit {

struct PlannedSuite {
  std::vector<Run> runs;
  /// No tour of the same goals costs less.
  double lowerBound = 0;
  /// Why the search for a cheaper one was cut short, or else the suite itself.
  StopReason stop = StopReason::None;
  bool isCut = false;
};

/// Plans on the reachability graph where that has every goal, and on the steps of the witnesses
/// where it is not whole.
PlannedSuite planSuite(Portfolio &search, const GeneratorOptions &options);

} // namespace ambit
