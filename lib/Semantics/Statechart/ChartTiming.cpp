#include "Semantics/Statechart/ChartTiming.h"

namespace ambit {

std::optional<int64_t> ChartTiming::nextDeadline(Config config) const {
  std::vector<Interval> clocks = runner.runningClocks(config);
  return clocks.empty() ? std::nullopt
                        : std::optional(std::ranges::min(clocks, {}, &Interval::high).high);
}

int64_t ChartTiming::quietTime(Config config) const {
  std::vector<Interval> clocks = runner.runningClocks(config);
  return clocks.empty() ? 0 : std::ranges::min(clocks, {}, &Interval::low).low - 1;
}

std::vector<TransitionId> ChartTiming::runningTimers(Config config) const {
  std::vector<Interval> clocks;
  runner.clocks.readAll(config, clocks);
  std::vector<TransitionId> running;
  for (auto [timed, clock] : llvm::zip(runner.plan.timed, clocks))
    if (clock.high != Clocks::Stopped.high)
      running.push_back(timed);
  return running;
}

void ChartTiming::forEachTimerChange(Config config, Facts stimulus, ChangeVisitor visit) {
  if (!runner.hasClocks() || hasFact(stimulus, FactKind::Wait))
    return;
  const Machine &machine = runner.machine;
  Steps outcomes(runner.plan.configWords);
  collector.collect(config, outcomes, [&] {
    runner.respond(config, stimulus, {});
    if (!machine.fault && !runner.discarded)
      visit(machine.facts, runner.timerChanges(machine.config(), runner.startedClocks()));
  });
}

} // namespace ambit
