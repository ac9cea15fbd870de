#include "Check/CheckGoals.h"

#include "Semantics/GuardAnalysis.h"

namespace ambit {

Monitor::Memory FactMonitor::observe(Memory, const Move &move, Met &met) {
  for (const Fact &fact : factsOf(move.facts, kind))
    met.push_back(fact.id);
  return 0;
}

void FactMonitor::addAims(uint32_t index, std::vector<Aim> &aims) const {
  if (kind == FactKind::Entered)
    aims.push_back({.state = StateId(index)});
  Monitor::addAims(index, aims);
}

bool FactMonitor::isImpossible(uint32_t index, const GuardAnalysis &analysis) const {
  return kind == FactKind::Entered ? !analysis.mayBeEntered(StateId(index))
                                   : Monitor::isImpossible(index, analysis);
}

Monitor::Memory ConditionMonitor::observe(Memory, const Move &move, Met &met) {
  for (auto [index, condition] : llvm::enumerate(conditions)) {
    auto [holds, fault] = system.evaluate(condition.expr, move.target);
    if (fault && fault->kind == FaultKind::Limit)
      system.noteGap(Gap::LongCondition);
    else if (holds == condition.truth)
      met.push_back(index);
  }
  return 0;
}

} // namespace ambit
