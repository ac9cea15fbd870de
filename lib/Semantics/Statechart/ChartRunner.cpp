#include "Semantics/Statechart/ChartRunner.h"

#include "Semantics/TransitionPrecedence.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr uint64_t MaxRounds = 1'000'000;
/// Shorter chains are the rule, and are not worth watching.
constexpr uint64_t UnwatchedRounds = 32;
constexpr size_t MaxPendingEvents = 1000;

} // namespace

ChartRunner::ChartRunner(const Model &model, const SystemOptions &options)
    : options(options), machine(model, *this, options), plan(machine, options),
      clocks(machine, plan, options), properties(machine, *this, options), model(model),
      active(machine, plan), changer(machine, plan, options, clocks, *this) {}

void ChartRunner::respond(Config config, Facts stimulus, const Circumstances &circumstances) {
  PackedConfig blank(config ? 0 : plan.configWords);
  Config source = config ? config : blank.data();
  machine.beginStep({source, plan.configWords}, stimulus, circumstances.trace);
  inputTakers = circumstances.takers;
  changer.beginStep();
  clocks.beginStep(circumstances.slack);
  properties.beginStep(stimulus);
  forgetEvents();
  discarded = false;
  firings = firingsAtLastRecall = rounds = 0;
  config ? takeStimulus(config, stimulus) : start();
  properties.endWait();
  if (plan.numbering)
    plan.numbering->renumber(machine, source);
}

std::vector<Interval> ChartRunner::runningClocks(Config config) const {
  std::vector<Interval> running;
  clocks.readAll(config, running);
  std::erase_if(running, [](Interval clock) { return clock.high == Clocks::Stopped.high; });
  if (std::optional<int64_t> left = properties.deadline(config))
    running.push_back({*left, *left});
  return running;
}

StartedClocks ChartRunner::startedClocks() const {
  StartedClocks started = clocks.startedClocks();
  if (properties.hasStartedClock())
    started.push_back({FactKind::Wait, PropertyRunner::Clock});
  return started;
}

TimerChanges ChartRunner::timerChanges(Config target, Facts started) const {
  TimerChanges changes;
  clocks.addChanges(target, started, changes);
  if (options.watch)
    properties.addTimerChanges(
        target, !started.empty() && started.back().id == PropertyRunner::Clock, changes);
  return changes;
}

void ChartRunner::start() {
  for (CodeId initialiser : plan.initialisers)
    machine.run(initialiser);
  changer.enterInitialStates();
  reactToStart();
  passTime(0);
}

void ChartRunner::takeStimulus(Config config, Facts stimulus) {
  inputs.clear();
  if (plan.numbering)
    machine.shownValues = plan.numbering->shownValues(config);
  for (const Fact &fact : stimulus) {
    if (fact.kind == FactKind::Wait) {
      // Where time is ignored, the fact tells which deadline comes.
      if (options.ignoreTime && fact.id != PropertyRunner::Clock)
        expire(fact.id);
      return passTime(options.ignoreTime ? 0 : fact.value);
    }
    if (fact.kind == FactKind::Input) {
      BitSpan arguments = machine.takeScratch(machine.layout.argumentSize(fact.event()));
      machine.receive(fact.event(), arguments.address);
      inputs.push_back({fact.event(), arguments.address});
    }
  }
  if (!options.ignoresAssumptions)
    for (Signal input : inputs)
      checkAssumptions(input);
  properties.see(inputs);
  if (isRunning())
    react(inputs, {});
  passTime(0);
  if (options.restartFault)
    commit(*options.restartFault, config);
}

void ChartRunner::checkAssumptions(Signal input) {
  if (plan.numbering && !options.trustsReferences)
    plan.numbering->checkArguments(machine, input);
  for (auto [id, pattern, condition] : plan.assumptions[input.event]) {
    if (!changer.isActive(model[id].scope))
      continue;
    machine.bind(*pattern, input.arguments);
    if (!machine.holdsUnprobed(condition))
      machine.fail(
          FaultKind::Assumption, model[id].location,
          fmt::format("the model assumes that '{}' is not sent here", model[input.event].name));
  }
}

void ChartRunner::commit(const RestartFault &fault, Config source) {
  if (machine.footprint)
    machine.footprint->readAll();
  BitSpan timer = plan[fault.timer].timer;
  Word before = readBits(source, timer.address, timer.size);
  if (before == 0 || machine.read(timer) == 0 ||
      llvm::none_of(inputs, [&](const Signal &input) { return input.event == fault.input; }))
    return;
  if ((fault.cause &&
       !llvm::is_contained(machine.facts, Fact{FactKind::Fired, fault.cause.index})) ||
      fault.isSilent == hasFact(machine.facts, FactKind::Output))
    return;
  bool isRestarted = clocks.wasStarted(fault.timer);
  if (!isRestarted && fault.restartsKept)
    changer.startTimer(fault.timer);
  else if (isRestarted && fault.keepsRestarted)
    clocks.restore(fault.timer, source);
}

bool ChartRunner::isActive(StateId state, bool present) const {
  return present ? changer.isActive(state)
                 : plan.isActive(machine.memory(), machine.readBase, state);
}

bool ChartRunner::isTriggered(TransitionId id) {
  const Transition &transition = model[id];
  auto occurred = [&](const EventPattern &pattern) { return hasOccurred(pattern.event); };
  for (const EventPatterns &patterns : transition.trigger) {
    if (!llvm::all_of(patterns, occurred))
      continue;
    for (const EventPattern &pattern : patterns)
      machine.bind(pattern, findSignal(pattern.event)->arguments);
    return true;
  }
  return transition.trigger.empty();
}

bool ChartRunner::guardHolds(TransitionId id, bool probing) {
  const Transition &transition = model[id];
  if (transition.isElse)
    return llvm::none_of(plan[transition.source].transitions, [&](TransitionId other) {
      const Transition &rival = model[other];
      return !rival.isElse && rival.trigger.empty() == transition.trigger.empty() &&
             sameDelay(model, rival, transition) && isTriggered(other) &&
             guardHolds(other, probing);
    });
  CodeId guard = plan[id].guard;
  return !guard || (probing ? machine.probe(guard) : machine.run(guard) != 0);
}

void ChartRunner::probeGuard(TransitionId id) {
  if (options.probes.guards && isTriggered(id))
    plan.guardProbes[id].note(machine, guardHolds(id, /*probing=*/true));
}

void ChartRunner::fire(llvm::ArrayRef<TransitionId> transitions) {
  if (transitions.empty() || machine.fault)
    return;
  ++firings;
  lastFired = transitions.front();
  if (options.probes.values)
    probeInputs(transitions);
  changer.fire(transitions);
}

void ChartRunner::probeInputs(llvm::ArrayRef<TransitionId> firing) {
  for (TransitionId id : firing)
    for (const EventPatterns &patterns : model[id].trigger)
      for (const EventPattern &pattern : patterns)
        if (const Signal *signal = findSignal(pattern.event))
          machine.probeInput(pattern.event, model[id].owner, signal->arguments);
}

void ChartRunner::perform(StmtId id, llvm::ArrayRef<int64_t> operands) {
  const Stmt &stmt = model[id];
  if (stmt.kind == StmtKind::Cancel)
    return clocks.cancel(stmt.tag);
  BitAddress arguments = operands[0];
  if (stmt.kind == StmtKind::Send) {
    if (hasRoom(plan.sent, SentQueue, stmt.location))
      clocks.send({stmt.event(), arguments}, operands[1], machine.lastDelay, stmt.tag);
    return;
  }
  if (model[stmt.event()].kind == EventKind::Output) {
    machine.output(stmt, arguments);
    return properties.see(Signal{stmt.event(), arguments});
  }
  machine.note(FactKind::Raised, stmt.subject);
  BitSpan kept = machine.takeScratch(machine.layout.argumentSize(stmt.event()));
  machine.copy(kept.address, {arguments, kept.size});
  raise({stmt.event(), kept.address});
}

bool ChartRunner::hasRoom(const PackedQueue &queue, std::string_view name, Location location) {
  if (queue.size(machine.memory()) < queue.capacity())
    return true;
  machine.fail(FaultKind::Bound, location,
               fmt::format("more than {} events are waiting; raise --queue-bound {}=K",
                           queue.capacity(), name));
  return false;
}

void ChartRunner::passTime(int64_t milliseconds) {
  uint64_t instants = 0;
  for (recallDeferred(); isRunning(); recallDeferred()) {
    int64_t before = milliseconds;
    std::optional<size_t> clock = hasClocks() ? clocks.advance(milliseconds) : std::nullopt;
    if (!clock)
      return;
    if (milliseconds != before) {
      properties.elapse(before - milliseconds);
      rounds = 0;
      if (++instants > MaxRounds)
        return machine.fail(FaultKind::Limit, model.location,
                            fmt::format("more than {} deadlines pass in one wait", MaxRounds));
      if (instants > UnwatchedRounds)
        machine.watchBudget(model.location);
    }
    expire(*clock);
    watchProgress({});
  }
  if (!plan.hasEnded(machine.memory()))
    return;
  plan.sent.clear(machine);
  plan.deferred.clear(machine);
  for (TransitionId timed : plan.timed)
    clocks.stop(timed);
}

void ChartRunner::expire(size_t clock) {
  if (clock < plan.timed.size()) {
    clocks.stop(plan.timed[clock]);
    return react({}, plan.timed[clock]);
  }
  Signal signal = plan.sent.peek(machine, clock - plan.timed.size());
  plan.sent.erase(machine, clock - plan.timed.size());
  react(signal, {});
}

void ChartRunner::deferIfAsked(Signal signal) {
  if (plan.deferred.capacity() == 0)
    return;
  StateId asking;
  active.find(plan.takersOf(signal.event));
  for (StateId state : active.states)
    if (llvm::is_contained(model[state].deferred, signal.event))
      asking = state;
  if (!asking)
    return;
  if (recalled && recalled->event == signal.event && firings == firingsAtLastRecall)
    keepRecalled = true;
  else if (hasRoom(plan.deferred, DeferredQueue, model[asking].location))
    plan.deferred.insert(machine, plan.deferred.size(machine.memory()), signal);
}

void ChartRunner::recallDeferred() {
  // Nothing can have changed for a deferred event unless something has fired.
  while (firings != firingsAtLastRecall && isRunning()) {
    firingsAtLastRecall = firings;
    unsigned position = 0;
    while (position < plan.deferred.size(machine.memory()) && firings == firingsAtLastRecall) {
      recalled = plan.deferred.peek(machine, position);
      keepRecalled = false;
      react(*recalled, {});
      if (keepRecalled)
        ++position;
      else
        plan.deferred.erase(machine, position);
    }
    recalled.reset();
    if (firings != firingsAtLastRecall)
      watchProgress({});
  }
}

void ChartRunner::watchProgress(llvm::ArrayRef<Signal> pending) {
  if (++rounds < UnwatchedRounds)
    return;
  Location location = lastFired ? model[lastFired].location : model.location;
  machine.watchBudget(location);
  if (rounds > MaxRounds || pending.size() > MaxPendingEvents)
    return machine.fail(
        FaultKind::Limit, location,
        rounds > MaxRounds
            ? fmt::format("the step has not ended after {} transitions", MaxRounds)
            : fmt::format("more than {} internal events are waiting", MaxPendingEvents));
  if (machine.footprint)
    machine.footprint->readAll();
  snapshot.assign(machine.config(), machine.config() + plan.configWords);
  snapshot.push_back(lastFired.index);
  for (const Signal &signal : pending) {
    snapshot.push_back(signal.event.index);
    forEachPiece(machine.layout.argumentSize(signal.event), [&](uint32_t offset, uint32_t width) {
      snapshot.push_back(machine.read({signal.arguments + offset, width}));
    });
  }
  // Brent's method: a cycle of any length soon comes back to a checkpoint.
  if (std::has_single_bit(rounds))
    checkpoint = snapshot;
  else if (snapshot == checkpoint)
    machine.fail(FaultKind::Error, location,
                 "this transition fires for ever, so the step never ends");
}

} // namespace ambit
