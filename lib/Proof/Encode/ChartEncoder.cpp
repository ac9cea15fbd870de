#include "Proof/Encode/ChartEncoder.h"

#include "IR/Clauses.h"
#include "Semantics/TransitionPrecedence.h"

#include <fmt/format.h>

namespace ambit {
namespace {

/// Each branch of a step copies a cell for each state, so a larger chart would never be finished.
constexpr size_t MaxEncodedStates = 5000;

} // namespace

bool hasStepRelation(const Model &model) {
  return model.notation == Notation::RunToCompletion || model.notation == Notation::Synchronous;
}

std::unique_ptr<StepRelation> encodeSteps(const Model &model, const SystemOptions &options,
                                          llvm::ArrayRef<ExprId> conditions, Formulas &formulas,
                                          FormulaSolver &solver) {
  if (!hasStepRelation(model) || model.states.size() > MaxEncodedStates)
    return nullptr;
  bool isSynchronous = takesInputSets(model);
  auto relation = std::make_unique<StepRelation>(formulas);
  relation->runner =
      (isSynchronous ? makeSynchronousRunner : makeRunToCompletionRunner)(model, options);
  auto encoder = (isSynchronous ? makeSynchronousEncoder : makeRunToCompletionEncoder)(
      *relation->runner, options.probes, *relation, solver);
  return encoder->encode(conditions) ? std::move(relation) : nullptr;
}

ChartEncoder::ChartEncoder(const ChartRunner &runner, const Probes &probes, StepRelation &relation,
                           FormulaSolver &solver)
    : model(runner.machine.model), plan(runner.plan), probes(probes), relation(relation),
      formulas(relation.formulas), store(model, relation, solver),
      code(store, *this, runner.machine, probes),
      states(store, code, plan, [this](EventId event) { raise(event, {}); }),
      properties(runner.properties, store, code),
      deferred(store, runner.machine, plan.deferred, DeferredQueue, /*isTimed=*/false),
      sent(store, runner.machine, plan.sent, SentQueue, /*isTimed=*/true),
      hasFired(store.addCell(Never)), recalledPosition(store.addCell()),
      keepsRecalled(store.addCell(Never)) {
  for (const Event &event : model.events) {
    Presence own{store.addCell(Never), CellId(store.cells.size())};
    for (const Field &parameter : event.parameters)
      if (event.kind != EventKind::Output)
        own.noArguments.append(store.initialValue(parameter.type));
    for (FormulaId scalar : own.noArguments)
      store.addCell(scalar);
    presence.add(std::move(own));
  }
  if (plan.numbering)
    opaque.emplace(store, runner.machine.layout, *plan.numbering);
}

bool ChartEncoder::encode(llvm::ArrayRef<ExprId> conditions) {
  if (store.isExhausted())
    return false;
  describeConfiguration(conditions);
  describeStimulus();
  const StepRelation::Stimulus &stimulus = relation.stimulus;
  FormulaId hasStarted = states.isActive(RootState);
  FormulaId reacts = formulas.both(hasStarted, isRunning());

  // Where inputs come one at a time, each has a way of its own, on which it is certain.
  std::vector<std::vector<SymbolicSignal>> inputSets = {stimulus.inputs};
  for (SymbolicSignal &input : inputSets.front())
    input = opaque ? opaque->asStored(input) : input;
  if (!relation.runner->options.ignoresAssumptions)
    store.under(hasStarted, [&] { describeAssumptions(inputSets.front()); });
  if (!model.properties.empty())
    store.when(hasStarted, [&] {
      properties.see(inputSets.front());
      store.when(stimulus.isWait, [&] { properties.elapse(stimulus.wait); });
    });
  FormulaList ways = {formulas.butNot(reacts, stimulus.isWait)};
  if (!takesInputSets(model))
    for (const auto &[occurs, event, arguments] : std::exchange(inputSets.front(), {})) {
      ways.front() = formulas.butNot(ways.front(), occurs);
      ways.push_back(formulas.both(reacts, occurs));
      inputSets.push_back({{Always, event, arguments}});
    }
  ways.push_back(formulas.both(reacts, stimulus.isWait));
  ways.push_back(formulas.negation(hasStarted));
  store.oneOf(ways, [&](size_t way) {
    if (way < inputSets.size())
      react(inputSets[way], {});
    else
      way == inputSets.size() ? passTime() : start();
    comeToRest();
    setPresent({});
  });
  if (opaque)
    opaque->renumber();
  store.finishParts();
  relation.moves = formulas.any({relation.moves, relation.fails, relation.passesBound});
  return !store.isExhausted();
}

void ChartEncoder::describeConfiguration(llvm::ArrayRef<ExprId> conditions) {
  for (StateId id : model.states.ids())
    relation.isActive.add(states.isActive(id));
  relation.isLegal = formulas.all(
      {states.isLegal(), deferred.isLegal(), sent.isLegal(), opaque ? opaque->isLegal() : Always});
  relation.isFinal = states.isFinal();
  relation.hasDeadline = sent.has(Never);
  for (auto [id, timer] : states.timers)
    relation.hasDeadline =
        formulas.either(relation.hasDeadline, formulas.less(Never, store[timer.left]));
  for (ExprId condition : conditions) {
    llvm::SaveAndRestore own(relation.isUnencoded);
    FormulaId holds = code.probe([&] { return code.scalar(condition); });
    relation.conditions[condition] = {holds, relation.isUnencoded};
  }
}

void ChartEncoder::describeStimulus() {
  StepRelation::Stimulus &stimulus = relation.stimulus;
  stimulus.isWait = formulas.variable("waits", {0, 1});
  stimulus.wait = formulas.variable("wait", {1, INT32_MAX});
  FormulaList limits = {sent.allowsWait(stimulus.wait)};
  for (auto [id, timer] : states.timers) {
    FormulaId isStopped = formulas.equal(store[timer.left], Never);
    limits.push_back(formulas.either(isStopped, formulas.atMost(stimulus.wait, store[timer.left])));
  }
  relation.stimulusFits = formulas.all(limits);

  auto isInput = [](const Event &event) { return event.kind == EventKind::Input; };
  FormulaId which = formulas.variable("input", {0, llvm::count_if(model.events, isInput)});
  for (EventId id : model.events.ids()) {
    if (!isInput(model[id]))
      continue;
    std::string key = fmt::format("input {}", id.index);
    FormulaId isChosen = takesInputSets(model) ? formulas.variable(key, {0, 1})
                                               : formulas.equal(which, stimulus.inputs.size() + 1);
    SymbolicSignal input{formulas.butNot(isChosen, stimulus.isWait), id};
    for (auto [position, parameter] : llvm::enumerate(model[id].parameters))
      input.arguments.append(store.anyValue(fmt::format("{}.{}", key, position), parameter.type));
    stimulus.inputs.push_back(std::move(input));
  }
}

void ChartEncoder::describeAssumptions(llvm::ArrayRef<SymbolicSignal> inputs) {
  FormulaList rules;
  for (auto [input, given] : llvm::zip_equal(inputs, relation.stimulus.inputs)) {
    if (opaque)
      rules.push_back(formulas.implies(store.here(input.occurs), opaque->areShown(given)));
    for (const AssumptionPlan &each : plan.assumptions[input.event]) {
      const Assumption &assumption = model[each.assumption];
      code.bind(*each.pattern, input.arguments);
      // One that is not met ends the step before a later one can go wrong.
      FormulaId applies = formulas.both(input.occurs, states.isActive(assumption.scope));
      FormulaId holds = store.under(formulas.both(applies, formulas.all(rules)),
                                    [&] { return code.scalar(assumption.condition); });
      FormulaId isCutShort = formulas.either(relation.fails, relation.isUnencoded);
      rules.push_back(formulas.implies(store.here(applies), formulas.either(holds, isCutShort)));
    }
  }
  relation.isAssumed = formulas.all(rules);
  relation.stimulusFits = formulas.both(relation.stimulusFits, relation.isAssumed);
}

void ChartEncoder::start() {
  store.resetParts();
  code.initialise();
  states.enterInitialStates();
  reactToStart();
}

void ChartEncoder::setPresent(llvm::ArrayRef<SymbolicSignal> signals) {
  for (const auto &[occurs, arguments, noArguments] : presence) {
    store[occurs] = Never;
    store.write(arguments, noArguments);
  }
  for (const SymbolicSignal &signal : signals)
    addPresent(signal);
}

void ChartEncoder::addPresent(const SymbolicSignal &signal) {
  const Presence &own = presence[signal.event];
  store[own.occurs] = formulas.either(store[own.occurs], signal.occurs);
  store.write(own.arguments, signal.arguments);
}

FormulaId ChartEncoder::isTriggered(TransitionId id) {
  const Transition &transition = model[id];
  FormulaId triggered = transition.trigger.empty() ? Always : Never;
  std::map<VariableId, SymbolicValue> bound;
  // The first alternative that is present binds the arguments, so it comes last here.
  for (const EventPatterns &patterns : llvm::reverse(transition.trigger)) {
    FormulaId isPresent = Always;
    for (const EventPattern &pattern : patterns)
      isPresent = formulas.both(isPresent, hasOccurred(pattern.event));
    triggered = formulas.either(triggered, isPresent);
    for (const EventPattern &pattern : patterns) {
      CellId first = presence[pattern.event].arguments;
      for (auto [binder, parameter] : llvm::zip(pattern.binders, model[pattern.event].parameters)) {
        SymbolicValue given = store.read(first, scalarCount(model, parameter.type));
        first.index += given.size();
        SymbolicValue &value = bound.try_emplace(binder, given).first->second;
        if (binder)
          for (auto [own, other] : llvm::zip_equal(given, value))
            other = formulas.choice(isPresent, own, other);
      }
    }
  }
  for (const auto &[binder, value] : bound)
    if (binder && triggered != Never)
      code.set(binder, value);
  return triggered;
}

FormulaId ChartEncoder::isEnabled(TransitionId id, bool probing) {
  FormulaId triggered = isTriggered(id);
  if (store.here(triggered) == Never)
    return Never;
  return formulas.both(triggered, store.under(triggered, [&] { return guardHolds(id, probing); }));
}

FormulaId ChartEncoder::guardHolds(TransitionId id, bool probing) {
  const Transition &transition = model[id];
  auto evaluate = [&] { return code.scalar(transition.guard); };
  if (!transition.isElse)
    return !transition.guard ? Always : probing ? code.probe(evaluate) : evaluate();
  FormulaId isOpen = Always;
  for (TransitionId other : plan[transition.source].transitions) {
    const Transition &rival = model[other];
    if (!rival.isElse && rival.trigger.empty() == transition.trigger.empty() &&
        sameDelay(model, rival, transition))
      isOpen =
          formulas.butNot(isOpen, store.under(isOpen, [&] { return isEnabled(other, probing); }));
  }
  return isOpen;
}

void ChartEncoder::probeGuard(TransitionId id) {
  FormulaId triggered = isTriggered(id);
  if (store.here(triggered) == Never)
    return;
  store.under(triggered, [&] {
    StepRelation::Trial trial{store.here(), {guardHolds(id, /*probing=*/true)}};
    for (ExprId clause : clausesOf(model, model[id].guard))
      trial.bits.push_back(code.probe([&] { return code.scalar(clause); }));
    relation.trials[id].push_back(std::move(trial));
    code.probeEqualities(id);
    if (!probes.boundaries)
      return;
    for (ExprId comparison : comparisonsOf(model, model[id].guard))
      for (int64_t difference : {-1, 0, 1})
        store.note({FactKind::Boundary, comparison.index, difference},
                   code.probe([&] { return code.differsBy(comparison, difference); }));
  });
}

FormulaId ChartEncoder::anyOf(llvm::ArrayRef<Firing> firings) {
  FormulaId any = Never;
  for (const Firing &firing : firings)
    any = formulas.either(any, firing.occurs);
  return any;
}

void ChartEncoder::fire(llvm::ArrayRef<Firing> firings) {
  FormulaId any = anyOf(firings);
  store.under(any, [&] { store.noteMove(); });
  if (deferred.capacity() != 0)
    store[hasFired] = formulas.either(store[hasFired], any);
  if (probes.values)
    for (auto [id, occurs] : firings)
      store.under(occurs, [&, id = id] { probeInputs(id); });
  states.fire(firings);
}

void ChartEncoder::probeInputs(TransitionId id) {
  for (const EventPatterns &patterns : model[id].trigger)
    for (const EventPattern &pattern : patterns) {
      const Presence &own = presence[pattern.event];
      store.under(hasOccurred(pattern.event), [&] {
        code.probeInput(pattern.event, store.read(own.arguments, own.noArguments.size()));
      });
    }
}

void ChartEncoder::perform(const Stmt &stmt, const SymbolicValue &arguments, FormulaId delay) {
  if (stmt.kind == StmtKind::Cancel)
    sent.cancel(stmt.tag);
  else if (stmt.kind == StmtKind::Send)
    sent.insert(stmt.event(), arguments, delay, stmt.tag);
  else if (model[stmt.event()].kind == EventKind::Output)
    relation.outputs.push_back({store.here(), stmt.event(), arguments});
  else
    raise(stmt.event(), arguments);
  if (stmt.kind == StmtKind::Emit)
    properties.see(SymbolicSignal{Always, stmt.event(), arguments});
}

void ChartEncoder::passTime() {
  FormulaId wait = relation.stimulus.wait;
  store.under(relation.hasDeadline, [&] { store.noteMove(); });
  for (auto [id, timer] : states.timers) {
    FormulaId left = store[timer.left];
    FormulaId latest = formulas.difference(left, wait);
    states.setTimer(id, formulas.negation(formulas.equal(left, Never)),
                    formulas.difference(latest, store[timer.window]), latest);
  }
  sent.passTime(wait);
}

void ChartEncoder::comeToRest() {
  recallDeferred();
  auto isAnyDue = [&] {
    FormulaId any = sent.isDue();
    for (auto [id, timer] : states.timers)
      any = formulas.either(any, store[timer.isDue]);
    return formulas.both(any, isRunning());
  };
  // A round does nothing unless something is due, and plainly leaves nothing due if it is the last.
  for (unsigned round = 0; store.mayHold(isAnyDue()) && !store.isExhausted(); ++round) {
    if (round == MaxEncodedRounds + sent.capacity())
      return store.giveUpIf(isAnyDue());
    expireInOrder();
  }
  store.when(states.hasEnded(), [&] {
    sent.clear();
    deferred.clear();
    for (TransitionId timed : plan.timed)
      states.stopTimer(timed);
  });
}

void ChartEncoder::expireInOrder() {
  auto isAnyDueAmong = [&](llvm::ArrayRef<TransitionId> timed) {
    FormulaId any = Never;
    for (TransitionId id : timed)
      any = formulas.either(any, store[states.timers[id].isDue]);
    return any;
  };
  for (auto [position, timed] : llvm::enumerate(plan.timed)) {
    // One before it is due again if it has just been started without a delay.
    FormulaId mustWait = isAnyDueAmong(llvm::ArrayRef(plan.timed).take_front(position));
    CellId isDue = states.timers[timed].isDue;
    FormulaId expires = formulas.butNot(store[isDue], mustWait);
    store[isDue] = formulas.both(store[isDue], mustWait);
    store.when(formulas.both(expires, isRunning()), [&, timed = timed] {
      react({}, timed);
      recallDeferred();
    });
  }
  FormulaId isNext = formulas.butNot(sent.isDue(), isAnyDueAmong(plan.timed));
  store.when(formulas.both(isNext, isRunning()), [&] {
    std::vector<SymbolicSignal> signals = sent.peek(Never);
    sent.erase(Never);
    reactToOneOf(signals, /*isRecalled=*/false);
    recallDeferred();
  });
}

void ChartEncoder::reactToOneOf(llvm::ArrayRef<SymbolicSignal> signals, bool isRecalled) {
  FormulaList ways;
  for (const SymbolicSignal &signal : signals)
    ways.push_back(signal.occurs);
  store.oneOf(ways, [&](size_t way) {
    llvm::SaveAndRestore offered(recalled, isRecalled ? signals[way].event : EventId());
    react(SymbolicSignal{Always, signals[way].event, signals[way].arguments}, {});
  });
}

void ChartEncoder::deferIfAsked(const SymbolicSignal &signal) {
  if (deferred.capacity() == 0)
    return;
  FormulaId isAsked = Never;
  for (StateId id : model.states.ids())
    if (llvm::is_contained(model[id].deferred, signal.event))
      isAsked = formulas.either(isAsked, states.isActive(id));
  FormulaId isQueued = signal.event == recalled ? formulas.negation(store[hasFired]) : Never;
  store[keepsRecalled] = formulas.either(store[keepsRecalled], formulas.both(isAsked, isQueued));
  store.when(formulas.butNot(isAsked, isQueued), [&] {
    store.noteMove();
    deferred.insert(signal.event, signal.arguments);
  });
}

void ChartEncoder::recallDeferred() {
  auto isWorthOffering = [&] {
    return formulas.all({store[hasFired], isRunning(), deferred.has(Never)});
  };
  auto hasNext = [&] {
    return formulas.butNot(deferred.has(store[recalledPosition]), store[hasFired]);
  };
  store.repeat(deferred.capacity() + 1, isWorthOffering, [&] {
    store[hasFired] = store[recalledPosition] = Never;
    store.repeat(deferred.capacity(), hasNext, [&] {
      FormulaId position = store[recalledPosition];
      store[keepsRecalled] = Never;
      reactToOneOf(deferred.peek(position), /*isRecalled=*/true);
      store[recalledPosition] = formulas.sum(position, store[keepsRecalled]);
      store.when(formulas.negation(store[keepsRecalled]), [&] { deferred.erase(position); });
    });
  });
  store[hasFired] = Never;
}

} // namespace ambit
