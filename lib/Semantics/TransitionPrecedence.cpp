#include "Semantics/TransitionPrecedence.h"

#include "IR/Clauses.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

bool shareTrigger(const Model &model, const Transition &a, const Transition &b) {
  if (a.trigger.empty() || b.trigger.empty())
    return a.trigger.empty() && b.trigger.empty() && sameDelay(model, a, b);
  return llvm::any_of(a.trigger, [&](const EventPatterns &patterns) {
    return patterns.front().event == b.trigger.front().front().event;
  });
}

} // namespace

bool sameDelay(const Model &model, const Transition &a, const Transition &b) {
  // In a system, transitions that become enabled together compete whatever their windows' ends.
  return sameExpr(model, a.delay, b.delay) && (a.owner || sameExpr(model, a.latest, b.latest));
}

TransitionPrecedence::TransitionPrecedence(const Model &model)
    : model(model), outgoing(model.states.size()) {
  for (TransitionId id : model.transitions.ids())
    for (StateId source : model[id].sources())
      outgoing[source].push_back(id);
}

std::vector<TransitionId> TransitionPrecedence::rivalsOf(TransitionId id) const {
  const Transition &transition = model[id];
  std::vector<TransitionId> rivals;
  for (TransitionId other : outgoing[transition.sources().front()]) {
    const Transition &rival = model[other];
    bool goesFirst = rival.priority.value_or(UINT32_MAX) < transition.priority.value_or(UINT32_MAX);
    bool conflicts = transition.isElse || (hasImplicitPriorities(model) && other < id);
    if (other != id && (goesFirst || (conflicts && shareTrigger(model, rival, transition))))
      rivals.push_back(other);
  }
  return rivals;
}

} // namespace ambit
