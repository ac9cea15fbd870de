// Chooses the waits that end before the next deadline.
//
// Such a wait matters only if an input can then start a timer while another keeps running: it
// decides which of the two expires first.
#pragma once

#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {

class PartialWaits {
public:
  PartialWaits(const ChartRunner &runner, const SystemOptions &options);

  /// Starts on a configuration, and returns its next deadline if it has one.
  std::optional<int64_t> begin(Config config);
  /// Takes in the input step that the runner has just made.
  void observe();

  const std::set<int64_t> &waits() const { return chosen; }
  /// Whether a wait that is not among waits() might lead somewhere new.
  bool leavesOrdersUntried() const { return overlaps && timeStep != 1; }

private:
  const ChartRunner &runner;
  int64_t timeStep;
  /// Half the greatest common divisor of the delays: enough to break a tie, and coarse enough to
  /// keep the times that can be left on a timer few.
  int64_t margin = 1;
  std::vector<int64_t> before, after;
  int64_t earliest = 0;
  bool overlaps = false;
  std::set<int64_t> chosen;
};

} // namespace ambit
