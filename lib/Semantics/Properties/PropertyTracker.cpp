#include "Semantics/Properties/PropertyTracker.h"

#include <llvm/ADT/Hashing.h>

namespace ambit {

size_t Obligation::hash() const {
  return llvm::hash_combine(trigger, llvm::ArrayRef(arguments), oldest, newest);
}

PropertyTracker::PropertyTracker(const Model &model) : mentions(mentionsOf(model)), model(model) {
  for (const TemporalProperty &property : model.properties)
    bounds.add(boundOf(model, property));
  if (llvm::none_of(mentions, [](const Mention &mention) { return mention.isCorrelated; }))
    return;
  machine.emplace(model, static_cast<Host &>(*this), SystemOptions());
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State)
      machine->program.places[id] = {
          Space::State, machine->reserved.take(machine->layout.size(model[id].type)).address};
  machine->placeTransients();
  for (const Mention &mention : mentions)
    guards.push_back(machine->compiler.compile(mention.guard));
}

void PropertyTracker::advance(Obligations &obligations, Facts step, Visitor visit) {
  int64_t timeLeft = waitOf(step);
  // Any time may have passed, so a `never` may be over and may not.
  if (hasFact(step, FactKind::Untimed)) {
    timeLeft = 0;
    for (const Obligation &obligation : obligations)
      if (const TemporalProperty &property = propertyOf(obligation.trigger);
          property.bound && property.kind == TemporalProperty::Kind::Never)
        visit(obligation.trigger, Outcome::Settled);
  }
  for (auto [at, fact] : llvm::enumerate(step)) {
    if (fact.kind != FactKind::Occurred)
      continue;
    elapse(obligations, std::exchange(timeLeft, fact.value) - fact.value, visit);
    const Mention &mention = mentions[fact.id];
    Facts seen = step.drop_front(at + 1).take_while(
        [](const Fact &each) { return each.kind == FactKind::Seen; });
    if (mention.role == EventRole::Trigger) {
      begin(obligations, fact.id, seen, visit);
      continue;
    }
    bool violates = mention.role == EventRole::Subject &&
                    model[mention.property].kind == TemporalProperty::Kind::Never;
    std::erase_if(obligations, [&, id = fact.id](const Obligation &obligation) {
      if (mentions[obligation.trigger].property != mention.property ||
          (mention.isCorrelated && !concerns(obligation, id, step, seen)))
        return false;
      visit(obligation.trigger, violates ? Outcome::Violated : Outcome::Settled);
      return !violates;
    });
  }
  elapse(obligations, timeLeft, visit);
}

void PropertyTracker::begin(Obligations &obligations, uint32_t trigger, Facts seen,
                            Visitor visit) const {
  const TemporalProperty &property = propertyOf(trigger);
  if (property.kind == TemporalProperty::Kind::Never) {
    std::optional<int64_t> bound = bounds[mentions[trigger].property];
    // Nothing will ever end it, or it is over already.
    if ((!bound && property.release.events.empty()) || bound == 0)
      visit(trigger, Outcome::Settled);
    if (bound == 0)
      return;
  }
  Obligation added{trigger};
  for (const Fact &fact : seen)
    added.arguments.push_back(fact.value);
  auto alike = llvm::lower_bound(obligations, added, [](const Obligation &a, const Obligation &b) {
    return std::tie(a.trigger, a.arguments) < std::tie(b.trigger, b.arguments);
  });
  if (alike != obligations.end() && alike->trigger == trigger &&
      alike->arguments == added.arguments)
    alike->newest = 0;
  else
    obligations.insert(alike, std::move(added));
}

void PropertyTracker::elapse(Obligations &obligations, int64_t milliseconds, Visitor visit) const {
  if (milliseconds == 0)
    return;
  Obligations lasting;
  for (Obligation &obligation : obligations) {
    auto &[trigger, arguments, oldest, newest] = obligation;
    std::optional<int64_t> bound = bounds[mentions[trigger].property];
    if (bound && propertyOf(trigger).kind == TemporalProperty::Kind::Expect) {
      if (oldest <= *bound && milliseconds > *bound - oldest)
        visit(trigger, Outcome::Violated);
      oldest = std::min(oldest + milliseconds, *bound + 1);
    } else if (bound) {
      newest += milliseconds;
      oldest += milliseconds;
      if (oldest >= *bound) {
        visit(trigger, Outcome::Settled);
        oldest = newest;
      }
      if (newest >= *bound)
        continue;
    }
    lasting.push_back(std::move(obligation));
  }
  obligations = std::move(lasting);
}

bool PropertyTracker::concerns(const Obligation &obligation, uint32_t mention, Facts step,
                               Facts seen) {
  machine->beginStep({}, stimulusOf(step));
  auto restore = [&](llvm::ArrayRef<VariableId> variables, auto next) {
    for (VariableId variable : variables)
      for (const Slot &slot : machine->layout.slots(model[variable].type))
        machine->write(
            BitSpan(machine->program.places[variable].address + slot.offset, slot.encoding.width),
            slot.encoding.encode(next()));
  };
  const int64_t *argument = obligation.arguments.data();
  const Fact *fact = seen.data();
  restore(mentions[obligation.trigger].variables, [&] { return *argument++; });
  restore(mentions[mention].variables, [&] { return fact++->value; });
  active.clear();
  for (StateId state : mentions[mention].states)
    if (fact++->value != 0)
      active.push_back(state);
  return machine->probe(guards[mention]);
}

} // namespace ambit
