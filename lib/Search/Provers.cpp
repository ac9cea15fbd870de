#include "Search/Provers.h"

#include "Coverage/WorkMeter.h"
#include "Search/GoalScanner.h"
#include "Semantics/GuardAnalysis.h"

namespace ambit {

Work GuardProver::solve(Ledger &ledger, Work) {
  isDone = true;
  if (ledger.open().none())
    return 0;
  constexpr Work FirstWorkPerGuard = secondsOfWork(0.02);
  constexpr unsigned MaxAttempts = 3;
  GuardAnalysis analysis(graph.model(), &graph.budget(), FirstWorkPerGuard << 2 * attempts);
  constexpr uint64_t WorkPerGoal = 8;
  WorkMeter meter(graph.budget());
  llvm::BitVector impossible(goals.size());
  for (uint32_t goal : ledger.open().set_bits()) {
    if (meter.add(WorkPerGoal); meter.mustStop())
      break;
    impossible[goal] = llvm::any_of(goals.prerequisites(goal), [&](const Prerequisite &signs) {
      return llvm::none_of(signs, [&](const Sign &sign) { return analysis.mayShow(sign); });
    });
  }
  ledger.refute(impossible, *this);
  isDone = !analysis.isCutShort() || ++attempts == MaxAttempts;
  return analysis.work();
}

bool UntimedProver::canGoOn() const {
  // The labels of a purpose are whole steps, and ignoring time splits steps.
  return !untimed && timed.lacksOnlyTimeOrders() && goals.reads() != Monitor::Reads::Graph &&
         !goals.hasPurpose();
}

Work UntimedProver::solve(Ledger &ledger, Work) {
  const Graph *whole = untimed.emplace(timed).get();
  if (!whole)
    return 0;
  llvm::BitVector unseen = ledger.open();
  GoalScanner scanner(*whole, goals, unseen, std::nullopt);
  scanner.update();
  if (scanner.stopReason() == StopReason::None && timed.lacksOnlyTimeOrders())
    ledger.refute(unseen.reset(scanner.found()), *this);
  if (!whole->hasFailures())
    ledger.closeFailures();
  return 0;
}

} // namespace ambit
