#include "Coverage/Criteria/EventSources.h"

#include "IR/Calls.h"
#include "IR/Fold.h"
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

std::map<EventId, int64_t> inputsLeadingTo(const Model &model, EventId output) {
  Folder folder(model);
  auto constant = [&](ExprId delay) { return delay ? folder.foldScalar(delay).value_or(0) : 0; };
  std::map<EventId, int64_t> inputs;
  std::set<EventId> seenEvents;
  std::set<TransitionId> seen;
  // Backwards, nearest first: a transition, and the time from its firing to the output.
  std::set<std::pair<int64_t, TransitionId>> open;
  auto addCausesOf = [&](EventId event, int64_t time) {
    if (!seenEvents.insert(event).second)
      return;
    int64_t longest = 0;
    for (const Stmt &stmt : model.stmts)
      if (stmt.kind == StmtKind::Send && stmt.event() == event)
        longest = std::max(longest, constant(stmt.operands.front()));
    for (TransitionId id : transitionsBringing(model, event))
      open.emplace(time + longest, id);
  };
  for (addCausesOf(output, 0); !open.empty();) {
    auto [time, id] = open.extract(open.begin()).value();
    if (!seen.insert(id).second)
      continue;
    const Transition &transition = model[id];
    for (const EventPatterns &patterns : transition.trigger)
      for (const EventPattern &pattern : patterns)
        if (model[pattern.event].kind == EventKind::Input)
          inputs.try_emplace(pattern.event, time);
        else
          addCausesOf(pattern.event, time);
    if (!transition.trigger.empty())
      continue;
    time += constant(transition.latest ? transition.latest : transition.delay);
    for (TransitionId before : model.transitions.ids())
      if (mayEnterState(model, model[before], transition.source))
        open.emplace(time, before);
  }
  return inputs;
}

} // namespace ambit
