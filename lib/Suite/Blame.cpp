#include "Suite/Blame.h"

#include "IR/Walk.h"

namespace ambit {

Location Blame::forStep(Facts step, Config target) const {
  if (auto fired = factsOf(step, FactKind::Fired); !fired.empty())
    return model[fired.begin()->transition()].location;
  std::vector<StateId> states =
      target ? system.inspector().activeStates(target) : std::vector<StateId>();
  return states.empty() ? Location() : model[states.front()].location;
}

std::vector<Location> Blame::forOutputs(Facts step) {
  std::vector<Location> places;
  for (auto [at, fact] : llvm::enumerate(step))
    if (fact.kind == FactKind::Output)
      places.push_back(forOutput(step.take_front(at), fact.event(), step.drop_front(at)));
  return places;
}

std::vector<Location> Blame::forStates(Facts step, Config target) const {
  std::vector<Location> places;
  for (StateId state : system.inspector().activeStates(target)) {
    auto entry = llvm::find(llvm::reverse(step), Fact{FactKind::Entered, state.index});
    places.push_back(entry == step.rend() ? Location()
                                          : forEntry(step.drop_back(entry - step.rbegin()), state));
  }
  return places;
}

/// Facts tell of a transition or an entry before its code runs, but exits precede their transition.
Location Blame::forOutput(Facts before, EventId output, Facts after) {
  while (!before.empty() && before.back().kind != FactKind::Fired &&
         before.back().kind != FactKind::Entered)
    before = before.drop_back();
  Location latest;
  if (!before.empty()) {
    const Fact &last = before.back();
    bool isEntry = last.kind == FactKind::Entered;
    latest = isEntry ? forEntry(before, last.state()) : model[last.transition()].location;
    if (mayEmit(isEntry ? model[last.state()].entry : model[last.transition()].action, output))
      return latest;
  }
  for (const Fact &fired : factsOf(after, FactKind::Fired))
    if (const Transition &next = model[fired.transition()]; mayEmitOnExit(next, output))
      return next.location;
  return latest;
}

Location Blame::forEntry(Facts before, StateId state) const {
  Location latest;
  for (const Fact &fact : llvm::reverse(before)) {
    if (fact.kind != FactKind::Fired)
      continue;
    const Transition &transition = model[fact.transition()];
    if (llvm::any_of(transition.targets, [&](StateId target) {
          return areNested(model[target].isHistory() ? model[target].parent : target, state);
        }))
      return transition.location;
    // A transition into one region also enters the others.
    if (!latest && !transition.targets.empty())
      latest = transition.location;
  }
  return latest ? latest : model[state].location;
}

bool Blame::mayEmit(const Block &block, EventId output) {
  auto [known, isNew] = emitters.try_emplace({&block, output}, false);
  bool &may = known->second;
  if (isNew)
    walkStmts(model, block, [&](StmtId id) {
      const Stmt &stmt = model[id];
      may |= stmt.kind == StmtKind::Output ||
             (stmt.kind == StmtKind::Emit && stmt.event() == output) ||
             (stmt.kind == StmtKind::Call && mayEmit(model[stmt.routine()].body, output));
    });
  return may;
}

bool Blame::mayEmitOnExit(const Transition &transition, EventId output) {
  if (transition.targets.empty())
    return false;
  for (StateId state : model.states.ids())
    if (!model[state].exit.empty() && areNested(state, transition.source) &&
        mayEmit(model[state].exit, output))
      return true;
  return false;
}

bool Blame::areNested(StateId a, StateId b) const {
  return a == b || isInside(model, a, b) || isInside(model, b, a);
}

} // namespace ambit
