#include "Proof/Encode/StateEncoder.h"

#include <fmt/format.h>

namespace ambit {

StateEncoder::StateEncoder(SymbolicStore &store, CodeEncoder &code, const ChartPlan &plan,
                           std::function<void(EventId)> announce)
    : store(store), code(code), model(store.model), plan(plan), formulas(store.formulas),
      announce(std::move(announce)), ways(model.states.size()) {
  Printer printer(model);
  for (StateId id : model.states.ids()) {
    auto read = [&plan, id](Config config) { return plan.isActive(config, 0, id); };
    activity.add(store.addPart(fmt::format("state {}", id.index), {0, !model[id].isHistory()},
                               {.name = printer.text(id), .state = id, .read = read}));
    if (model[id].isHistory())
      addHistory(id, printer);
    for (auto [position, timed] : llvm::enumerate(plan[id].timed)) {
      auto readLeft = [bits = plan[timed].timer](Config config) {
        return std::max<Word>(readBits(config, bits.address, bits.size), 1) - 1;
      };
      auto readWindow = [bits = plan[timed].window](Config config) {
        return readBits(config, bits.address, bits.size);
      };
      std::string name = fmt::format(
          "timer({}{})", printer.text(id),
          plan[id].timed.size() == 1 ? "" : " after " + printer.text(model[timed].delay));
      timers[timed] = {store.addPart(fmt::format("timer {}.{}", id.index, position), {0, INT32_MAX},
                                     {.name = name, .read = readLeft, .isTimer = true}),
                       store.addCell(Never),
                       store.addPart(fmt::format("window {}.{}", id.index, position),
                                     {0, model[timed].latest ? INT32_MAX : 0},
                                     {.name = "the window of " + name, .read = readWindow})};
    }
  }
}

void StateEncoder::addHistory(StateId id, const Printer &printer) {
  StateId parent = model[id].parent;
  BitAddress flag = plan[id].memory.address;
  auto isSet = [flag](Config config) { return readBits(config, flag, 1); };
  History &history = histories[id];
  history.isSet =
      store.addPart(fmt::format("history {}", id.index), {0, 1},
                    {.name = fmt::format("remembers({})", printer.text(id)), .read = isSet});
  for (StateId state : model.states.ids()) {
    StateId above = model[state].parent;
    if (!above || model[state].isHistory() || plan[above].isParallel ||
        !(model[id].kind == StateKind::DeepHistory ? plan.contains(parent, above)
                                                   : above == parent))
      continue;
    auto wasActive = [=, &plan = plan](Config config) {
      bool found = isSet(config);
      for (StateId at = state; found && at != parent; at = plan[at].parent)
        if (BitSpan bits = plan[plan[at].parent].selector; bits.size != 0)
          found = readBits(config, flag + 1 + bits.address - plan[parent].span.address,
                           bits.size) == plan[at].code;
      return found;
    };
    history.states[state] = store.addPart(
        fmt::format("history {}.{}", id.index, state.index), {0, 1},
        {.name = fmt::format("remembers({}, {})", printer.text(id), printer.text(state)),
         .read = wasActive});
  }
}

FormulaId StateEncoder::hasEnded() {
  FormulaId ended = Never;
  for (StateId top : plan[RootState].children)
    if (model[top].kind == StateKind::Final)
      ended = formulas.either(ended, isActive(top));
  return ended;
}

FormulaId StateEncoder::isFinal() {
  FormulaId isUnfinished = Never;
  for (StateId id : model.states.ids())
    if (plan[id].children.empty() && model[id].kind != StateKind::Final)
      isUnfinished = formulas.either(isUnfinished, isActive(id));
  return formulas.implies(isUnfinished, hasEnded());
}

FormulaId StateEncoder::isLegal() {
  FormulaList rules;
  for (StateId id : model.states.ids()) {
    FormulaId hasChild = Never;
    for (StateId child : plan[id].children) {
      rules.push_back(plan[id].isParallel
                          ? formulas.equal(isActive(child), isActive(id))
                          : formulas.negation(formulas.both(hasChild, isActive(child))));
      hasChild = formulas.either(hasChild, isActive(child));
    }
    if (!plan[id].isParallel && !plan[id].children.empty())
      rules.push_back(formulas.equal(hasChild, isActive(id)));
    for (TransitionId timed : plan[id].timed) {
      FormulaId left = store[timers[timed].left], window = store[timers[timed].window];
      rules.push_back(formulas.either(isActive(id), formulas.equal(left, Never)));
      rules.push_back(formulas.either(formulas.equal(window, Never), formulas.less(window, left)));
    }
  }
  return formulas.all(rules);
}

bool StateEncoder::canCoincide(StateId a, StateId b) const {
  return plan.contains(a, b) || plan.contains(b, a) || areOrthogonal(model, a, b);
}

void StateEncoder::enterInitialStates() {
  ways = Ways(model.states.size());
  store[activity[RootState]] = Always;
  activate(RootState);
  enterInside(RootState);
}

void StateEncoder::forEachFiring(llvm::ArrayRef<Firing> firings,
                                 llvm::function_ref<void(TransitionId)> body) {
  while (!firings.empty()) {
    FormulaList exclusive;
    for (const Firing &firing : firings) {
      StateId source = model[firing.transition].source;
      if (llvm::any_of(firings.take_front(exclusive.size()), [&](const Firing &earlier) {
            StateId other = model[earlier.transition].source;
            return other != source && canCoincide(other, source);
          }))
        break;
      exclusive.push_back(firing.occurs);
    }
    store.oneOf(exclusive, [&](size_t at) { body(firings[at].transition); });
    firings = firings.drop_front(exclusive.size());
  }
}

void StateEncoder::fire(std::vector<Firing> firings) {
  std::erase_if(firings, [](const Firing &each) { return each.occurs == Never; });
  std::vector<Firing> movers = firings;
  std::erase_if(movers, [&](const Firing &each) { return !plan[each.transition].domain; });
  llvm::stable_sort(movers, [&](const Firing &a, const Firing &b) {
    return plan[plan[a.transition].domain].order < plan[plan[b.transition].domain].order;
  });

  forEachFiring(std::vector(movers.rbegin(), movers.rend()),
                [&](TransitionId id) { exitInside(plan[id].domain, model[id].source); });
  forEachFiring(firings, [&](TransitionId id) {
    store.note({FactKind::Fired, id.index});
    code.run(model[id].action);
  });
  forEachFiring(movers, [&](TransitionId id) {
    ways = Ways(model.states.size());
    for (StateId target : model[id].targets)
      want(target, Always);
    enterInside(plan[id].domain);
  });
}

void StateEncoder::exitInside(StateId state, StateId source) {
  const std::vector<StateId> &children = plan[state].children;
  if (plan[state].isParallel) {
    for (StateId region : llvm::reverse(children))
      exit(region, source);
    return;
  }
  FormulaList actives;
  for (StateId child : children)
    actives.push_back(plan.contains(child, source) ? Always : isActive(child));
  store.oneOf(actives, [&](size_t at) { exit(children[at], source); });
}

void StateEncoder::exit(StateId state, StateId source) {
  for (StateId id : plan[state].histories) {
    store[histories[id].isSet] = Always;
    for (auto [remembered, cell] : histories[id].states)
      store[cell] = isActive(remembered);
  }
  exitInside(state, source);
  code.run(model[state].exit);
  for (TransitionId timed : plan[state].timed)
    stopTimer(timed);
  if (plan[state].exited)
    announce(plan[state].exited);
  store[activity[state]] = Never;
}

void StateEncoder::markWayTo(StateId target, FormulaId condition) {
  for (StateId parent; (parent = plan[target].parent); target = parent) {
    condition = formulas.butNot(condition, ways.hasWay[parent]);
    ways.isWanted[target] = formulas.either(ways.isWanted[target], condition);
    ways.hasWay[parent] = formulas.either(ways.hasWay[parent], condition);
  }
}

void StateEncoder::want(StateId target, FormulaId condition) {
  const State &state = model[target];
  if (!state.isHistory())
    return markWayTo(target, condition);
  FormulaId isSet = store[histories[target].isSet];
  wantRemembered(target, state.parent, formulas.both(condition, isSet));
  condition = formulas.butNot(condition, isSet);
  markWayTo(state.parent, condition);
  // Defaults that lead back to this history end at the parent's first child.
  bool isCircular = llvm::is_contained(defaulting, target);
  FormulaId isRepeated = isCircular ? Always : ways.isDefaulted[target];
  if (!plan[state.parent].isParallel)
    markWayTo(plan[state.parent].children.front(), formulas.both(condition, isRepeated));
  if (isCircular)
    return;
  ways.isDefaulted[target] = formulas.either(isRepeated, condition);
  defaulting.push_back(target);
  for (StateId initial : state.initial)
    want(initial, formulas.butNot(condition, isRepeated));
  defaulting.pop_back();
}

void StateEncoder::wantRemembered(StateId history, StateId state, FormulaId condition) {
  for (StateId child : plan[state].children) {
    FormulaId wasActive = plan[state].isParallel
                              ? condition
                              : formulas.both(condition, store[histories[history].states[child]]);
    if (model[history].kind == StateKind::DeepHistory && !plan[child].children.empty())
      wantRemembered(history, child, wasActive);
    else
      markWayTo(child, wasActive);
  }
}

void StateEncoder::enterInside(StateId state) {
  const StatePlan &parent = plan[state];
  if (parent.children.empty())
    return;
  if (!parent.isParallel) {
    FormulaId takesDefault = formulas.negation(ways.hasWay[state]);
    store.when(takesDefault, [&] { code.run(model[state].initialAction); });
    for (StateId initial : model[state].initial)
      want(initial, takesDefault);
  }
  for (StateId history : parent.histories) {
    store.when(ways.isDefaulted[history], [&] { code.run(model[history].initialAction); });
    if (!plan[history].forgetsOnEntry)
      continue;
    store[histories[history].isSet] = Never;
    for (auto [remembered, cell] : histories[history].states)
      store[cell] = Never;
  }
  if (parent.isParallel) {
    for (StateId region : parent.children)
      enter(region);
    return;
  }
  FormulaList wanted;
  for (StateId child : parent.children)
    wanted.push_back(ways.isWanted[child]);
  wanted.front() = formulas.negation(formulas.any(llvm::ArrayRef(wanted).drop_front()));
  store.oneOf(wanted, [&](size_t at) { enter(parent.children[at]); });
}

void StateEncoder::activate(StateId state) {
  code.run(model[state].entry);
  for (TransitionId timed : plan[state].timed) {
    FormulaId delay = store.checked(code.scalar(model[timed].delay), {0, INT32_MAX});
    ExprId end = model[timed].latest;
    FormulaId latest = end ? store.checked(code.scalar(end), {0, INT32_MAX}) : delay;
    if (end)
      store.failUnless(formulas.atMost(delay, latest));
    setTimer(timed, Always, delay, latest);
  }
}

void StateEncoder::setTimer(TransitionId id, FormulaId isRunning, FormulaId earliest,
                            FormulaId latest) {
  FormulaId isDue = formulas.equal(latest, Never);
  if (model[id].latest) {
    FormulaId &isEarly = expiresEarly[plan[id].leader];
    if (plan[id].leader == id)
      isEarly = store.choose();
    FormulaId isOpen = formulas.atMost(earliest, Never);
    isDue = formulas.either(isDue, formulas.both(isOpen, isEarly));
    FormulaId window = formulas.difference(latest, formulas.choice(isOpen, Always, earliest));
    FormulaId goesOn = formulas.butNot(isRunning, isDue);
    store[timers[id].window] =
        formulas.choice(goesOn, formulas.narrowed(window, {0, INT32_MAX}), Never);
    latest = formulas.choice(isDue, Never, latest);
  }
  store[timers[id].isDue] = formulas.both(isRunning, isDue);
  store[timers[id].left] =
      formulas.choice(isRunning, formulas.narrowed(latest, {0, INT32_MAX}), Never);
}

void StateEncoder::enter(StateId state) {
  store[activity[state]] = Always;
  store.note({FactKind::Entered, state.index});
  activate(state);
  if (plan[state].entered)
    announce(plan[state].entered);
  enterInside(state);
  if (model[state].kind == StateKind::Final)
    announceDone(state);
}

void StateEncoder::announceDone(StateId final) {
  StateId parent = plan[final].parent;
  if (parent == RootState)
    return code.run(model[final].exit);
  FormulaId done = Always;
  do {
    done = formulas.both(done, isDone(parent));
    if (plan[parent].done)
      store.when(done, [&] { announce(plan[parent].done); });
    parent = plan[parent].parent;
  } while (plan[parent].isParallel);
}

FormulaId StateEncoder::isDone(StateId state) {
  FormulaList parts;
  for (StateId child : plan[state].children)
    parts.push_back(plan[state].isParallel                  ? isDone(child)
                    : model[child].kind == StateKind::Final ? isActive(child)
                                                            : Never);
  return plan[state].isParallel                  ? formulas.all(parts)
         : model[state].kind == StateKind::Final ? Always
                                                 : formulas.any(parts);
}

} // namespace ambit
