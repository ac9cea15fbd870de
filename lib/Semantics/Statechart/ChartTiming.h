// Reads the clocks of a statechart's configuration.
#pragma once

#include "Semantics/Statechart/OutcomeCollector.h"

namespace ambit {

class ChartTiming final : public Timing {
public:
  ChartTiming(ChartRunner &runner, OutcomeCollector &collector)
      : runner(runner), collector(collector) {}

  std::optional<int64_t> nextDeadline(Config config) const override;
  int64_t quietTime(Config config) const override;
  std::vector<TransitionId> runningTimers(Config config) const override;
  bool hasWindows() const override { return runner.plan.hasWindows; }
  bool widens(Config wide, Config narrow) const override {
    return hasWindows() && runner.clocks.includes(wide, narrow);
  }
  void forEachTimerChange(Config config, Facts stimulus, ChangeVisitor visit) override;

private:
  ChartRunner &runner;
  OutcomeCollector &collector;
};

} // namespace ambit
