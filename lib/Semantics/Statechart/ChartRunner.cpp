#include "Semantics/Statechart/ChartRunner.h"

#include "IR/Clauses.h"

#include <fmt/core.h>

namespace ambit {
namespace {

constexpr uint64_t MaxRounds = 1'000'000;
/// Shorter chains are the rule, and are not worth watching.
constexpr uint64_t UnwatchedRounds = 32;
constexpr size_t MaxPendingEvents = 1000;

} // namespace

ChartRunner::ChartRunner(const Model &model, const SystemOptions &options)
    : machine(model, *this, options), plan(machine, options), model(model), options(options),
      changer(machine, plan, options, *this) {}

void ChartRunner::begin(llvm::ArrayRef<Word> config, Facts stimulus, Trace *trace) {
  machine.beginStep(config, stimulus, trace);
  changer.beginStep();
  forgetEvents();
  discarded = false;
  firings = firingsAtLastRecall = rounds = 0;
  freshlySent.clear();
}

void ChartRunner::start() {
  begin(std::vector<Word>(plan.configWords), {}, nullptr);
  for (CodeId initialiser : plan.initialisers)
    machine.run(initialiser);
  changer.enterInitialStates();
  reactToStart();
  comeToRest();
}

void ChartRunner::respond(llvm::ArrayRef<Word> config, Facts stimulus, Trace *trace) {
  begin(config, stimulus, trace);
  inputs.clear();
  for (const Fact &fact : stimulus) {
    if (fact.kind == FactKind::Wait) {
      // Where time is ignored, the fact tells which deadline comes.
      options.ignoreTime ? expire(fact.id) : passTime(fact.value);
      return comeToRest();
    }
    if (fact.kind == FactKind::Input) {
      BitSpan arguments = machine.takeScratch(machine.layout.argumentSize(fact.event()));
      machine.receive(fact.event(), arguments.address);
      inputs.push_back({fact.event(), arguments.address});
    }
  }
  if (isRunning())
    react(inputs, {});
  comeToRest();
  if (options.restartFault)
    commit(*options.restartFault, config.data());
}

void ChartRunner::commit(const RestartFault &fault, Config source) {
  BitSpan timer = plan[fault.timer].timer;
  Word before = readBits(source, timer.address, timer.size);
  if (before == 0 || machine.read(timer) == 0 ||
      llvm::none_of(inputs, [&](const Signal &input) { return input.event == fault.input; }))
    return;
  if ((fault.cause &&
       !llvm::is_contained(machine.facts, Fact{FactKind::Fired, fault.cause.index})) ||
      fault.isSilent == hasFact(machine.facts, FactKind::Output))
    return;
  bool isRestarted = llvm::is_contained(changer.startedTimers, fault.timer);
  if (!isRestarted && fault.restartsKept) {
    changer.startTimer(fault.timer);
  } else if (isRestarted && fault.keepsRestarted) {
    machine.write(timer, before);
    llvm::erase(changer.startedTimers, fault.timer);
  }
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
    for (const EventPattern &pattern : patterns) {
      BitAddress address = findSignal(pattern.event)->arguments;
      for (auto [binder, parameter] : llvm::zip(pattern.binders, model[pattern.event].parameters)) {
        uint32_t size = machine.layout.size(parameter.type);
        if (binder)
          machine.copy(machine.program.places[binder].address, {address, size});
        address += size;
      }
    }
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
             sameExpr(model, rival.delay, transition.delay) && isTriggered(other) &&
             guardHolds(other, probing);
    });
  CodeId guard = plan[id].guard;
  return !guard || (probing ? machine.probe(guard) : machine.run(guard) != 0);
}

void ChartRunner::probeGuard(TransitionId id) {
  if (options.probes.guards && isTriggered(id))
    plan[id].probe.note(machine, guardHolds(id, /*probing=*/true));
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
    return cancel(stmt.tag);
  BitAddress arguments = operands[0];
  if (stmt.kind == StmtKind::Send)
    return send(stmt, arguments, operands[1]);
  if (model[stmt.event()].kind == EventKind::Output)
    return machine.output(stmt, arguments);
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

void ChartRunner::send(const Stmt &stmt, BitAddress arguments, int64_t delay) {
  if (!hasRoom(plan.sent, SentQueue, stmt.location))
    return;
  Word left = options.ignoreTime ? std::min<int64_t>(delay, 1) : delay;
  unsigned position = plan.sent.size(machine.memory());
  while (position > 0 && machine.read(sentTime(position - 1)) > left)
    --position;
  plan.sent.insert(machine, position, {stmt.event(), arguments});
  machine.write(plan.sent.extra(position), Word{stmt.tag} << ChartPlan::SentTimeBits | left);
  freshlySent.push_back(machine.read(plan.sent.extra(position)));
}

void ChartRunner::cancel(uint32_t tag) {
  std::erase_if(freshlySent, [&](Word extra) { return extra >> ChartPlan::SentTimeBits == tag; });
  for (unsigned position = plan.sent.size(machine.memory()); position-- > 0;)
    if (machine.read(plan.sent.extra(position)) >> ChartPlan::SentTimeBits == tag)
      plan.sent.erase(machine, position);
}

void ChartRunner::deadlines(const Word *memory, std::vector<int64_t> &timeLeft) const {
  timeLeft.clear();
  for (TransitionId timed : plan.timed) {
    BitSpan timer = plan[timed].timer;
    timeLeft.push_back(static_cast<int64_t>(readBits(memory, timer.address, timer.size)) - 1);
  }
  for (unsigned position = 0, size = plan.sent.size(memory); position < size; ++position)
    timeLeft.push_back(readBits(memory, sentTime(position).address, ChartPlan::SentTimeBits));
}

TimerChanges ChartRunner::timerChanges() const {
  TimerChanges changes;
  for (TransitionId timed : plan.timed)
    if (auto left = static_cast<int64_t>(machine.read(plan[timed].timer)) - 1; left > 0)
      (llvm::is_contained(changer.startedTimers, timed) ? changes.started : changes.kept)
          .push_back(left);
  // Pending events change places, so one is known by its time and its tag.
  std::vector<Word> fresh = freshlySent;
  for (unsigned position = 0, size = plan.sent.size(machine.memory()); position < size;
       ++position) {
    auto found = llvm::find(fresh, machine.read(plan.sent.extra(position)));
    (found != fresh.end() ? changes.started : changes.kept)
        .push_back(machine.read(sentTime(position)));
    if (found != fresh.end())
      fresh.erase(found);
  }
  return changes;
}

void ChartRunner::passTime(int64_t milliseconds) {
  for (uint64_t expiries = 0; milliseconds > 0 && isRunning(); ++expiries) {
    if (expiries == MaxRounds)
      return machine.fail(FaultKind::Limit, model.location,
                          fmt::format("more than {} deadlines pass in one wait", MaxRounds));
    deadlines(machine.memory(), clocks);
    int64_t passing = milliseconds;
    for (int64_t left : clocks)
      passing = left > 0 ? std::min(passing, left) : passing;
    for (auto [clock, left] : llvm::enumerate(clocks))
      if (clock >= plan.timed.size())
        machine.write(sentTime(clock - plan.timed.size()), left - passing);
      else if (left > 0)
        machine.write(plan[plan.timed[clock]].timer, left - passing + 1);
    milliseconds -= passing;
    rounds = 0;
    comeToRest();
    if (expiries >= UnwatchedRounds)
      machine.watchBudget(model.location);
  }
}

void ChartRunner::expire(size_t clock) {
  if (clock < plan.timed.size()) {
    machine.write(plan[plan.timed[clock]].timer, 0);
    return react({}, plan.timed[clock]);
  }
  Signal signal = plan.sent.peek(machine, clock - plan.timed.size());
  plan.sent.erase(machine, clock - plan.timed.size());
  react(signal, {});
}

void ChartRunner::comeToRest() {
  for (recallDeferred(); isRunning(); recallDeferred()) {
    deadlines(machine.memory(), clocks);
    auto due = llvm::find(clocks, 0);
    if (due == clocks.end())
      return;
    expire(due - clocks.begin());
    watchProgress({});
  }
  if (!plan.hasEnded(machine.memory()))
    return;
  plan.sent.clear(machine);
  plan.deferred.clear(machine);
  for (TransitionId timed : plan.timed)
    machine.write(plan[timed].timer, 0);
}

void ChartRunner::deferIfAsked(Signal signal) {
  if (plan.deferred.capacity() == 0)
    return;
  StateId asking;
  plan.forEachActive(machine.memory(), RootState, [&](StateId state) {
    if (llvm::is_contained(model[state].deferred, signal.event))
      asking = state;
  });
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
  snapshot.assign(machine.memory(), machine.memory() + plan.configWords);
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
