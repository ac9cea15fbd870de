#include "Semantics/Properties/PropertyRunner.h"

#include <numeric>

namespace ambit {

PropertyRunner::PropertyRunner(Machine &machine, const Host &host, const SystemOptions &options)
    : watch(options.watch), mentions(mentionsOf(machine.model)), machine(machine), host(host),
      options(options), isMentioned(machine.model.events.size()) {
  for (const Mention &mention : mentions) {
    guards.push_back(machine.compiler.compile(mention.guard));
    isMentioned[mention.pattern.event] |= isFollowed(mention);
  }
  // A `never` is tested to the end of its time, or until any timer could have expired.
  std::set<int64_t> bounds, delays;
  if (options.probes.properties)
    delays = constantDelaysOf(machine.model);
  int64_t longEnough = std::min<int64_t>(std::reduce(delays.begin(), delays.end()), INT32_MAX);
  for (const TemporalProperty &property : machine.model.properties)
    if (options.probes.properties && !watch && property.kind == TemporalProperty::Kind::Never)
      bounds.insert(boundOf(machine.model, property).value_or(longEnough));
  quietSpells = {bounds.upper_bound(0), bounds.end()};
}

void PropertyRunner::beginStep(Facts stimulus) {
  if (mentions.empty())
    return;
  isClockNew = false;
  timeLeft = options.ignoreTime ? 0 : waitOf(stimulus);
  if (!options.ignoreTime)
    return;
  for (const Fact &wait : factsOf(stimulus, FactKind::Wait))
    if (!watch)
      machine.note(FactKind::Untimed, 0);
    else if (wait.id == Clock)
      elapse(watch->duration);
}

void PropertyRunner::seeMentions(llvm::ArrayRef<Signal> signals) {
  if (llvm::none_of(signals, [&](const Signal &signal) { return isMentioned[signal.event]; }))
    return;
  for (auto [index, mention] : llvm::enumerate(mentions))
    for (const Signal &signal : signals)
      if (signal.event == mention.pattern.event && isFollowed(mention) && !machine.fault) {
        machine.bind(mention.pattern, signal.arguments);
        watch ? follow(index) : report(index);
      }
}

void PropertyRunner::report(uint32_t index) {
  const Mention &mention = mentions[index];
  if (!mention.isCorrelated && !machine.runAside(guards[index]).value_or(false))
    return;
  machine.note(FactKind::Occurred, index, timeLeft);
  for (VariableId variable : mention.variables)
    machine.noteSeen(variable, /*isPinned=*/options.probes.properties);
  for (StateId state : mention.states)
    machine.note(FactKind::Seen, 0, host.isActive(state, /*present=*/true));
}

void PropertyRunner::follow(uint32_t index) {
  EventRole role = mentions[index].role;
  if (role != EventRole::Trigger && !get(watch->pending))
    return;
  std::optional<bool> holds = machine.runAside(guards[index]);
  if (!holds)
    return violate(PropertyWatch::Unevaluable + static_cast<int64_t>(role));
  if (!*holds)
    return;
  machine.note(FactKind::Occurred, index, timeLeft);
  if (role == EventRole::Trigger)
    beginObligation();
  else if (role == EventRole::Release || watchesExpectation())
    endObligation();
  else
    violate(PropertyWatch::Violated);
}

void PropertyRunner::beginObligation() {
  bool isChosen = !watch->copies.empty();
  if ((watch->clock && watch->duration == 0) ||
      (get(watch->pending) && (isChosen || watchesExpectation())) ||
      (isChosen && machine.choices.choose(2) != 0))
    return;
  set(watch->pending, true);
  for (auto [argument, copy] : watch->copies)
    machine.copy(placeOf(copy).address, placeOf(argument));
  if (watch->clock)
    set(watch->clock, watch->duration);
  isClockNew = true;
}

void PropertyRunner::endObligation() {
  set(watch->pending, false);
  for (auto [argument, copy] : watch->copies)
    machine.clear(placeOf(copy));
  if (watch->clock)
    set(watch->clock, 0);
}

void PropertyRunner::violate(int64_t breach) {
  set(watch->breach, breach);
  machine.note(FactKind::Breached, 0);
}

void PropertyRunner::elapse(int64_t milliseconds) {
  timeLeft -= std::min(timeLeft, milliseconds);
  int64_t left = timeLeftIn(machine.memory());
  if (left == 0)
    return;
  set(watch->clock, left - std::min(left, milliseconds));
  if (get(watch->clock) == 0)
    watchesExpectation() ? violate(PropertyWatch::Violated) : endObligation();
}

int64_t PropertyRunner::timeLeftIn(MemoryView memory) const {
  BitSpan clock = watch && watch->clock ? placeOf(watch->clock) : BitSpan();
  return clock.size == 0 ? 0 : memory.read(clock);
}

// The end of a `never` needs no wait of its own, since it only takes violations away.
void PropertyRunner::addTimerChanges(Config target, bool wasStarted, TimerChanges &changes) const {
  if (std::optional<int64_t> left = deadline(target))
    (wasStarted ? changes.started : changes.kept).push_back(*left);
  // The worst moment for a `never` to begin is the last before a deadline.
  else if (wasStarted && isTiming(target))
    changes.started.push_back(1);
}

std::vector<EventId> PropertyRunner::heededInputs() const {
  std::vector<EventId> inputs;
  for (EventId event : isMentioned.ids())
    if (isMentioned[event] && machine.model[event].kind == EventKind::Input &&
        (watch || options.probes.properties))
      inputs.push_back(event);
  return inputs;
}

BitSpan PropertyRunner::placeOf(VariableId variable) const {
  return {static_cast<BitAddress>(machine.program.places[variable].address),
          machine.layout.size(machine.model[variable].type)};
}

} // namespace ambit
