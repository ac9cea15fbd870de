#include "Coverage/Criteria/EventSources.h"

#include "IR/Calls.h"
#include "Mutation/Survey.h"

namespace ambit {
namespace {

bool mayEnterState(const Model &model, const Transition &transition, StateId state) {
  return llvm::any_of(transition.targets, [&](StateId target) {
    if (isInside(model, target, state))
      return transition.source != state && !isInside(model, transition.source, state);
    StateId inner = state;
    while (inner != target && inner != RootState &&
           (model[model[inner].parent].kind == StateKind::Parallel ||
            llvm::is_contained(model[model[inner].parent].initial, inner)))
      inner = model[inner].parent;
    return inner == target;
  });
}

bool mayLeaveState(const Model &model, const Transition &transition, StateId state) {
  bool startsNear = transition.source == state || isInside(model, transition.source, state) ||
                    isInside(model, state, transition.source);
  return startsNear && llvm::any_of(transition.targets, [&](StateId target) {
           return !isInside(model, target, state);
         });
}

} // namespace

std::vector<TransitionId> transitionsBringing(const Model &model, EventId event) {
  auto emits = [&](const Block &block) {
    bool found = false;
    walkStmtsThroughCalls(model, block, [&](const Stmt &stmt) {
      found |=
          (stmt.kind == StmtKind::Emit || stmt.kind == StmtKind::Send) && stmt.event() == event;
    });
    return found;
  };
  std::vector<StateId> entered, left;
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    auto isAbout = [&](EventKind kind, StateId about) {
      return model[event].kind == kind && model[event].state == about;
    };
    if (emits(state.entry) || emits(state.initialAction) || isAbout(EventKind::Entered, id) ||
        (state.kind == StateKind::Final && isAbout(EventKind::Done, state.parent)))
      entered.push_back(id);
    if (emits(state.exit) || isAbout(EventKind::Exited, id))
      left.push_back(id);
  }
  std::vector<TransitionId> found;
  for (TransitionId id : model.transitions.ids())
    if (const Transition &each = model[id];
        (model[event].kind == EventKind::Input && isTriggeredBy(each, event)) ||
        emits(each.action) ||
        llvm::any_of(entered, [&](StateId state) { return mayEnterState(model, each, state); }) ||
        llvm::any_of(left, [&](StateId state) { return mayLeaveState(model, each, state); }))
      found.push_back(id);
  return found;
}

std::set<EventId> inputsLeadingTo(const Model &model, EventId output) {
  std::set<EventId> inputs, seenEvents = {output};
  std::set<TransitionId> seen;
  for (std::vector<TransitionId> open = transitionsBringing(model, output); !open.empty();) {
    TransitionId id = open.back();
    open.pop_back();
    if (!seen.insert(id).second)
      continue;
    for (const EventPatterns &patterns : model[id].trigger)
      for (const EventPattern &pattern : patterns)
        if (model[pattern.event].kind == EventKind::Input)
          inputs.insert(pattern.event);
        else if (seenEvents.insert(pattern.event).second)
          llvm::append_range(open, transitionsBringing(model, pattern.event));
    if (model[id].trigger.empty())
      for (TransitionId before : model.transitions.ids())
        if (mayEnterState(model, model[before], model[id].source))
          open.push_back(before);
  }
  return inputs;
}

} // namespace ambit
