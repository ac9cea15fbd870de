#include "Semantics/Statechart/PartialWaits.h"

#include <numeric>

namespace ambit {

PartialWaits::PartialWaits(const ChartRunner &runner, const SystemOptions &options)
    : runner(runner), timeStep(options.timeStep) {
  const Model &model = runner.machine.model;
  int64_t divisor = 0;
  auto include = [&](ExprId delay) {
    divisor = std::gcd(divisor, constantDelay(model, delay).value_or(0));
  };
  for (TransitionId timed : runner.plan.timed)
    include(model[timed].delay);
  for (const Stmt &stmt : model.stmts)
    if (stmt.kind == StmtKind::Send)
      include(stmt.operands.front());
  margin = std::max<int64_t>(divisor / 2, 1);
}

std::optional<int64_t> PartialWaits::begin(Config config) {
  earliest = 0;
  overlaps = false;
  chosen.clear();
  runner.deadlines(config, before);
  for (int64_t left : before)
    if (left > 0 && (earliest == 0 || left < earliest))
      earliest = left;
  return earliest == 0 ? std::nullopt : std::optional(earliest);
}

void PartialWaits::observe() {
  if (earliest <= 1 || runner.machine.fault)
    return;
  const std::vector<TransitionId> &timed = runner.plan.timed;
  runner.deadlines(runner.machine.memory(), after);
  auto consider = [&](int64_t wait) {
    if (wait > 0 && wait < earliest)
      chosen.insert(wait);
  };
  auto keepsRunning = [&](size_t clock, int64_t started) {
    int64_t left = before[clock];
    if (clock < timed.size())
      return left > 0 && after[clock] > 0 && !runner.hasRestarted(timed[clock]);
    // Pending events change places, so one is known by its time, which a new one may share.
    return llvm::count(after, left) >= (left == started ? 2 : 1);
  };
  for (int64_t started : runner.startedDelays())
    for (auto [clock, left] : llvm::enumerate(before)) {
      if (!keepsRunning(clock, started))
        continue;
      overlaps = true;
      consider(left - started);
      consider(left - started + margin);
      consider(timeStep);
    }
}

} // namespace ambit
