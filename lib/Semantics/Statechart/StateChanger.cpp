#include "Semantics/Statechart/StateChanger.h"

#include <fmt/format.h>

namespace ambit {

bool StateChanger::isActive(StateId state) const {
  for (StateId above = state; above; above = plan[above].parent)
    if (leftAt[above] == step)
      return false;
  return plan.isActive(machine.memory(), 0, state);
}

void StateChanger::announce(EventId event) {
  if (event)
    listener.raise({event});
}

void StateChanger::enterInitialStates() {
  forgetWanted();
  activate(RootState);
  enterInside(RootState);
}

void StateChanger::fire(llvm::ArrayRef<TransitionId> transitions) {
  domains.clear();
  for (TransitionId id : transitions)
    if (plan[id].domain)
      domains.push_back(plan[id].domain);
  if (domains.size() > 1)
    llvm::sort(domains, [&](StateId a, StateId b) { return plan[a].order < plan[b].order; });

  for (StateId domain : llvm::reverse(domains))
    exitInside(domain);
  for (TransitionId id : transitions) {
    machine.note(FactKind::Fired, id.index);
    machine.run(plan[id].action);
  }
  forgetWanted();
  for (TransitionId id : transitions)
    for (StateId target : model[id].targets)
      want(target);
  for (StateId domain : domains)
    enterInside(domain);
}

void StateChanger::remember(StateId state) {
  for (StateId history : plan[state].histories) {
    BitSpan memory = plan[history].memory;
    machine.write({memory.address, 1}, 1);
    machine.copy(memory.address + 1, {plan[state].span.address, memory.size - 1});
  }
}

void StateChanger::exitInside(StateId state) {
  const StatePlan &parent = plan[state];
  if (parent.isParallel) {
    for (StateId region : llvm::reverse(parent.children)) {
      exit(region);
      leftAt[region] = step;
    }
  } else if (StateId child = plan.activeChild(machine.memory(), state)) {
    exit(child);
    machine.write(parent.selector, 0);
  }
}

void StateChanger::exit(StateId state) {
  remember(state);
  exitInside(state);
  if (options.probes.exits)
    machine.note(FactKind::Exited, state.index);
  machine.run(plan[state].exit);
  for (TransitionId timed : plan[state].timed)
    clocks.stop(timed);
  announce(plan[state].exited);
}

void StateChanger::forgetWanted() {
  ++round;
  defaulted.clear();
}

void StateChanger::markWayTo(StateId target) {
  for (StateId parent; (parent = plan[target].parent) && ways[parent].round != round;
       target = parent)
    ways[parent] = {round, target};
}

void StateChanger::want(StateId target) {
  const State &state = model[target];
  if (!state.isHistory())
    return markWayTo(target);
  machine.note(FactKind::Restored, target.index);
  BitSpan memory = plan[target].memory;
  if (machine.read({memory.address, 1}) != 0) {
    int64_t displacement = int64_t{memory.address} + 1 - plan[state.parent].span.address;
    return wantRemembered(state.parent, displacement, state.kind == StateKind::DeepHistory);
  }
  markWayTo(state.parent);
  // Defaults that lead back to this history end at the parent's first child.
  if (llvm::is_contained(defaulted, target)) {
    if (!plan[state.parent].isParallel)
      markWayTo(plan[state.parent].children.front());
    return;
  }
  defaulted.push_back(target);
  for (StateId initial : state.initial)
    want(initial);
}

void StateChanger::wantRemembered(StateId state, int64_t displacement, bool deep) {
  llvm::ArrayRef<StateId> active = plan[state].children;
  if (BitSpan selector = plan[state].selector; selector.size != 0)
    active =
        active.slice(machine.read(BitSpan(selector.address + displacement, selector.size)) - 1, 1);
  for (StateId child : active)
    if (deep && !plan[child].children.empty())
      wantRemembered(child, displacement, deep);
    else
      markWayTo(child);
}

StateId StateChanger::wantedChild(StateId state) const {
  return ways[state].round == round ? ways[state].child : StateId();
}

void StateChanger::enterInside(StateId state) {
  const StatePlan &parent = plan[state];
  if (parent.children.empty())
    return;
  if (!parent.isParallel && !wantedChild(state)) {
    machine.run(parent.initialAction);
    for (StateId initial : model[state].initial)
      want(initial);
  }
  for (StateId history : parent.histories) {
    if (llvm::is_contained(defaulted, history))
      machine.run(plan[history].initialAction);
    if (plan[history].forgetsOnEntry)
      machine.clear(plan[history].memory);
  }
  if (parent.isParallel) {
    for (StateId region : parent.children) {
      leftAt[region] = 0;
      enter(region);
    }
    return;
  }
  StateId child = wantedChild(state);
  child = child ? child : parent.children.front();
  machine.write(parent.selector, plan[child].code);
  enter(child);
}

void StateChanger::activate(StateId state) {
  machine.run(plan[state].entry);
  for (TransitionId timed : plan[state].timed)
    startTimer(timed);
}

void StateChanger::startTimer(TransitionId timed) {
  Interval window;
  window.low = machine.run(plan[timed].delay);
  int64_t earliest = machine.lastDelay.low;
  window.high = plan[timed].latest ? machine.run(plan[timed].latest) : window.low;
  if (window.high < window.low)
    return machine.fail(FaultKind::Error, model[model[timed].latest].location,
                        fmt::format("this window ends after {} ms, before it begins after {} ms",
                                    window.high, window.low));
  clocks.start(timed, window, {earliest, machine.lastDelay.high});
}

void StateChanger::enter(StateId state) {
  const StatePlan &entered = plan[state];
  if (entered.isParallel)
    for (StateId region : entered.children)
      leftAt[region] = step;
  machine.note(FactKind::Entered, state.index);
  activate(state);
  announce(entered.entered);
  enterInside(state);
  if (model[state].kind == StateKind::Final)
    announceDone(state);
}

void StateChanger::announceDone(StateId final) {
  StateId parent = plan[final].parent;
  if (parent == RootState) {
    machine.run(plan[final].exit);
    return;
  }
  if (!isDone(parent))
    return;
  announce(plan[parent].done);
  for (parent = plan[parent].parent; plan[parent].isParallel && isDone(parent);
       parent = plan[parent].parent)
    announce(plan[parent].done);
}

bool StateChanger::isDone(StateId state) const {
  if (plan[state].isParallel)
    return llvm::all_of(plan[state].children, [&](StateId region) { return isDone(region); });
  StateId child = plan.activeChild(machine.memory(), state);
  return model[child ? child : state].kind == StateKind::Final;
}

} // namespace ambit
