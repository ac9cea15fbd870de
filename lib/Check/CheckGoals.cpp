#include "Check/CheckGoals.h"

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

std::vector<Prerequisite> FactMonitor::prerequisites(uint32_t index) const {
  switch (kind) {
  case FactKind::Entered: return {{sign::Enters{StateId(index)}}};
  case FactKind::Hidden: return {{sign::IsHidden{TransitionId(index)}}};
  case FactKind::Lost: return {{sign::IsLost{StmtId(index)}}};
  default: return Monitor::prerequisites(index);
  }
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
