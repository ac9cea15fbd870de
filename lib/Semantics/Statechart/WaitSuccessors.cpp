// The arcs of a statechart in which time passes.
#include "Semantics/Statechart/ChartSuccessors.h"

#include <llvm/ADT/SetVector.h>

namespace ambit {

void ChartSuccessors::addWaits(Config config, Steps &steps) {
  runner.clocks.readAll(config, clocks);
  std::optional<int64_t> deadline = runner.properties.deadline(config);
  for (Interval clock : clocks)
    if (clock.high != Clocks::Stopped.high)
      deadline = std::min(clock.high, deadline.value_or(INT64_MAX));
  if (!deadline) {
    uint32_t clock = options.ignoreTime ? PropertyRunner::Clock : 0;
    for (int64_t wait : runner.properties.idleWaits())
      addArcs(keyFor(Fact{FactKind::Wait, clock, wait}), config, steps);
    return;
  }
  if (options.ignoreTime)
    return addUntimedWaits(config, steps);

  partialWaits.begin(*deadline);
  for (size_t step = 0; step < timerStarts.size() && !partialWaits.hasAll(); ++step)
    partialWaits.add(
        runner.timerChanges(timerStarts.target(step), startedClocks[timerStarts.label(step)]));
  llvm::SmallVector<int64_t> lengths = {*deadline};
  llvm::append_range(lengths, partialWaits.waits());
  if (plan.hasWindows)
    adaptToWindows(config, lengths);
  for (int64_t wait : lengths)
    addWait(config, wait, steps);
  if (partialWaits.leavesOrdersUntried())
    gaps.insert(Gap::TimeOrders);
}

void ChartSuccessors::addUntimedWaits(Config config, Steps &steps) {
  for (uint32_t clock = 0; clock < clocks.size(); ++clock)
    if (clocks[clock].high > 0)
      addArcs(keyFor(Fact{FactKind::Wait, clock, 1}), config, steps);
  if (runner.properties.deadline(config))
    addArcs(keyFor(Fact{FactKind::Wait, PropertyRunner::Clock, 1}), config, steps);
}

/// When a window expires matters only beside other timers. The first wait is the longest.
void ChartSuccessors::adaptToWindows(Config config, llvm::SmallVectorImpl<int64_t> &lengths) {
  std::vector<Interval> running = runner.runningClocks(config);
  llvm::SmallSetVector<int64_t, 8> adapted;
  bool isStepwise = options.timeStep == 1;
  bool avoids = options.avoidsOpenWindows && !isStepwise;
  for (int64_t wait : lengths)
    adapted.insert(avoids ? waitPastWindows(running, wait) : wait);
  for (Interval window : running) {
    if (window.size() == 1 || window.low > lengths.front() ||
        (running.size() == 1 && !runner.properties.isTiming(config)))
      continue;
    if (!avoids)
      adapted.insert(isStepwise ? 1 : window.low);
    if (!isStepwise)
      gaps.insert(Gap::TimeOrders);
  }
  lengths.assign(adapted.begin(), adapted.end());
}

/// A wait reads every clock. So the time is taken off them here, and only what happens at its end
/// is a stimulus of the cache.
void ChartSuccessors::addWait(Config config, int64_t wait, Steps &steps) {
  if (plan.hasWindows || options.watch || !options.cachesSteps)
    return addArcs(keyFor(Fact{FactKind::Wait, 0, wait}), config, steps);

  std::copy_n(config, elapsed.size(), elapsed.data());
  llvm::SmallVector<Fact, 4> instant = {{FactKind::Wait}};
  for (uint32_t clock = 0; clock < clocks.size(); ++clock) {
    if (clocks[clock].high == Clocks::Stopped.high)
      continue;
    runner.clocks.setTimeLeft(elapsed.data(), clock, clocks[clock].high - wait);
    if (clocks[clock].high == wait)
      instant.push_back({FactKind::Fired, clock});
  }
  size_t first = steps.size();
  if (instant.size() == 1)
    steps.add(emptyWait ? emptyWait : emptyWait = labels.intern(instant), elapsed.data());
  else
    addArcs(keyFor(instant), elapsed.data(), steps);
  for (size_t step = first; step < steps.size(); ++step)
    steps.relabel(step, afterWait(steps.label(step), wait));
}

LabelId ChartSuccessors::afterWait(LabelId instant, int64_t wait) {
  LabelId &label = waitLabels[{instant.index, wait}];
  if (label)
    return label;
  FactList facts(labels[instant]);
  facts.front().value = wait;
  return label = labels.intern(facts);
}

} // namespace ambit
