#include "Diff/TranslatedObserver.h"

#include "Semantics/StepText.h"

#include <llvm/ADT/ScopeExit.h>

namespace ambit {
namespace {

/// No observation of the tester's model has such a fact.
constexpr Fact ForeignObservation{FactKind::Lost};

void rankStates(const Model &model, StateId state, IdVector<StateId, uint32_t> &ranks,
                uint32_t &count) {
  ranks[state] = count++;
  for (StateId child : model[state].children)
    rankStates(model, child, ranks, count);
}

} // namespace

/// For one step under a trace: gives the model the unknowns of the tester's. A scalar that is the
/// same number in both stays symbolic, and any other is pinned and translated.
class TranslatedObserver::ValueFeeder {
public:
  ValueFeeder(const TranslatedObserver &observer, Trace &trace)
      : observer(observer), trace(trace), pinsAll(dictatesValues(observer.model())) {}

  /// Adds the arguments, and each sensor that may have a value which needs translating.
  FactList withValues(Facts shape) {
    FactList stimulus;
    for (const Fact &fact : shape) {
      stimulus.push_back(fact);
      if (auto found = observer.byTheirs.find(fact); found != observer.byTheirs.end())
        for (Traced argument : draw(*found->second))
          stimulus.push_back({FactKind::InputArgument, 0, argument.value});
    }
    for (const Shared &each : observer.shared)
      if (each.own.kind == FactKind::Sensor && !each.coding.isVerbatim())
        draw(each);
    return withSensors(stimulus, sensors);
  }

  /// `own` is that stimulus in the model's terms.
  Answers respond(KnowledgeId from, Facts own, TranslatedObserver &self) {
    if (pinsAll)
      return self.respondAsItself(from, own);
    trace.redirect = [&](Fact owner, uint32_t scalar, Interval values) {
      return read(own, owner, scalar, values);
    };
    auto restore = llvm::make_scope_exit([&] { trace.redirect = nullptr; });
    return self.Observer::respond(from, own, &trace);
  }

  /// Those that have been drawn, in the tester's terms.
  FactList sensors;
  bool isApproximate = false;

private:
  Traced unknown(Fact theirs, uint32_t scalar, Interval values) {
    auto redirect = std::exchange(trace.redirect, nullptr);
    Traced traced = theirs.kind == FactKind::Input
                        ? trace.argument(theirs.event(), scalar, values)
                        : trace.sensor(theirs.variable(), scalar, values);
    trace.redirect = std::move(redirect);
    return traced;
  }

  const std::vector<Traced> &draw(const Shared &source) {
    auto [entry, isNew] = drawn.try_emplace(&source);
    std::vector<Traced> &values = entry->second;
    if (!isNew)
      return values;
    for (const Coding::Scalar &scalar : source.coding.scalars) {
      bool passes = scalar.passes && !pinsAll;
      // Only the running model knows which opaque values there are.
      Traced traced =
          scalar.isOpaque ? Traced() : unknown(source.theirs, values.size(), scalar.from);
      isApproximate |= scalar.isOpaque && !passes;
      if (!passes) {
        trace.pin(traced);
      } else if (!scalar.to.contains(scalar.from)) {
        trace.pinComparison(Operator::GreaterEqual, traced, {scalar.to.low});
        trace.pinComparison(Operator::LessEqual, traced, {scalar.to.high});
      }
      values.push_back(traced);
      if (source.theirs.kind == FactKind::Sensor)
        sensors.push_back({FactKind::Sensor, source.theirs.id, traced.value});
    }
    return values;
  }

  Traced read(Facts own, Fact owner, uint32_t scalar, Interval values) {
    auto found = observer.byOwn.find(owner);
    // The tester does not know this sensor, and so never sets it.
    if (found == observer.byOwn.end())
      return {values.initial()};
    const Shared &source = *found->second;
    if (source.coding.isAligned && source.coding.scalars[scalar].passes)
      return source.coding.scalars[scalar].isOpaque ? unknown(source.theirs, scalar, values)
                                                    : draw(source)[scalar];
    const Fact *head = llvm::find_if(
        own, [&](const Fact &fact) { return fact.kind == owner.kind && fact.id == owner.id; });
    return {head[scalar + (owner.kind == FactKind::Input)].value};
  }

  const TranslatedObserver &observer;
  Trace &trace;
  bool pinsAll;
  std::map<const Shared *, std::vector<Traced>> drawn;
};

TranslatedObserver::TranslatedObserver(TransitionSystem &system, const Counterpart &counterpart,
                                       Reference &tester, std::unique_ptr<LabelTable> table)
    : Observer(system, *table, tester.sensitivity), counterpart(counterpart), tester(tester),
      ownObservations(std::move(table)), ownNames(counterpart.model), theirNames(tester.model),
      stateRanks(tester.model.states.size()) {
  const Model &theirs = tester.model, &own = counterpart.model;
  for (EventId id : theirs.events.ids()) {
    const Event &event = theirs[id];
    EventId twin = ownNames.find(event.kind, {event.name, event.port});
    if (!twin || (event.kind != EventKind::Input && event.kind != EventKind::Output))
      continue;
    Coding coding(theirs, parameterTypesOf(event), own, parameterTypesOf(own[twin]));
    if (counterpart.standIns.contains(twin))
      coding.scalars.clear();
    if (event.kind == EventKind::Input)
      addShared({FactKind::Input, id.index}, {FactKind::Input, twin.index}, std::move(coding));
    else if (!coding.passes())
      recodedOutputs.insert(twin);
  }
  for (VariableId id : theirs.variables.ids())
    if (VariableId twin = ownNames.findSensor(theirs[id].name);
        twin && theirs[id].storage == Storage::Sensor)
      addShared({FactKind::Sensor, id.index}, {FactKind::Sensor, twin.index},
                Coding(theirs, theirs[id].type, own, own[twin].type));
  uint32_t count = 0;
  rankStates(theirs, RootState, stateRanks, count);
}

void TranslatedObserver::addShared(Fact theirs, Fact own, Coding coding) {
  byTheirs[theirs] = byOwn[own] = &shared.emplace_back(Shared{theirs, own, std::move(coding)});
}

std::optional<Vocabulary::Misfit> TranslatedObserver::inward(Facts stimulus, FactList &own) const {
  Messages inputs;
  for (auto [position, fact] : llvm::enumerate(stimulus)) {
    if (fact.kind != FactKind::Input)
      continue;
    const Event &event = tester.model[fact.event()];
    Message &input = inputs.emplace_back(Message{event.name, event.port});
    EventId twin = ownNames.find(EventKind::Input, input);
    if (twin && !counterpart.standIns.contains(twin))
      input = theirNames
                  .messages(stimulus.slice(position, 1 + scalarsAt(stimulus, position).size()),
                            FactKind::Input)
                  .front();
  }
  if (inputs.size() > 1 && !allowsSimultaneousInputs(model()))
    return Vocabulary::Misfit{"it takes no simultaneous inputs"};
  if (auto misfit = ownNames.encodeInputs(inputs, own))
    return misfit;
  llvm::append_range(own, factsOf(stimulus, FactKind::Wait));
  FactList sensors;
  std::set<VariableId> done;
  for (const Fact &sensor : factsOf(stimulus, FactKind::Sensor))
    if (byTheirs.contains({sensor.kind, sensor.id}) && done.insert(sensor.variable()).second)
      if (auto misfit =
              ownNames.encodeSensor(theirNames.setting(sensor.variable(), stimulus), sensors))
        return misfit;
  own = withSensors(own, sensors);
  return std::nullopt;
}

std::optional<FactList> TranslatedObserver::outward(Facts observation) const {
  FactList facts, states;
  for (auto [position, fact] : llvm::enumerate(observation))
    if (fact.kind == FactKind::Output) {
      Facts output = observation.slice(position, 1 + scalarsAt(observation, position).size());
      std::optional<FactList> theirs =
          theirNames.encodeOutputs(ownNames.messages(output, FactKind::Output));
      if (!theirs)
        return std::nullopt;
      llvm::append_range(facts, *theirs);
    } else if (fact.kind == FactKind::Condition) {
      EventId twin = theirNames.find(EventKind::Condition, {model()[fact.event()].name});
      if (!twin)
        return std::nullopt;
      facts.push_back({fact.kind, twin.index});
    } else if (fact.kind == FactKind::Entered) {
      StateId twin = counterpart.states[fact.state()];
      if (!twin)
        return std::nullopt;
      states.push_back({fact.kind, twin.index});
    } else if (fact == EndOfReply) {
      facts.push_back(fact);
    }
  // A system lists its states by instance.
  if (!dictatesValues(tester.model))
    std::ranges::sort(states, {}, [&](const Fact &fact) { return stateRanks[fact.state()]; });
  llvm::append_range(facts, states);
  llvm::append_range(facts, factsOf(observation, FactKind::Ignored));
  return facts;
}

void TranslatedObserver::translate(Answers &answers) {
  while (translations.size() < ownObservations->size())
    translations.add(tester.observations.intern(
        outward(ownFacts(LabelId(translations.size()))).value_or(FactList{ForeignObservation})));
  for (Answer &answer : answers.list)
    answer.observed = translations[answer.observed];
  for (ObservationId &pattern : answers.patterns)
    pattern = translations[pattern];
}

bool TranslatedObserver::hasRecodedOutput(const Answers &answers) const {
  return llvm::any_of(answers.list, [&](const Answer &answer) {
    return llvm::any_of(
        factsOf(ownFacts(answer.observed), FactKind::Output),
        [&](const Fact &output) { return recodedOutputs.contains(output.event()); });
  });
}

Observer::Answers TranslatedObserver::respond(KnowledgeId from, Facts stimulus, Trace *trace) {
  std::optional<ValueFeeder> feeder;
  if (trace)
    feeder.emplace(*this, *trace);
  FactList own;
  Answers answers = inward(feeder ? Facts(feeder->withValues(stimulus)) : stimulus, own)
                        ? Answers{.hasError = true}
                    : feeder ? feeder->respond(from, own, *this)
                             : respondAsItself(from, own);
  if (feeder) {
    answers.values = std::move(feeder->sensors);
    answers.isApproximate |= feeder->isApproximate;
    // Equal numbers then prove nothing, so each value is a case of its own.
    if (hasRecodedOutput(answers))
      for (Traced argument : trace->outputs)
        trace->pin(argument);
  }
  translate(answers);
  return answers;
}

std::optional<FactList> TranslatedObserver::outwardStimulus(Facts own) const {
  FactList facts;
  if (theirNames.encodeInputs(ownNames.messages(own, FactKind::Input), facts))
    return std::nullopt;
  // Such a tester chooses the values itself.
  if (!dictatesValues(tester.model))
    std::erase_if(facts, [](const Fact &fact) { return fact.kind == FactKind::InputArgument; });
  llvm::append_range(facts, factsOf(own, FactKind::Wait));
  return facts;
}

/// What the tester's model cannot send is left to the comparison in the other direction.
Observer::Openings TranslatedObserver::openings(KnowledgeId from) {
  Openings found = Observer::openings(from);
  for (std::vector<EventId> *inputs : {&found.free.inputs, &found.free.heeded}) {
    std::vector<EventId> theirs;
    for (EventId input : *inputs)
      if (auto twin = byOwn.find({FactKind::Input, input.index}); twin != byOwn.end())
        if (EventId event = twin->second->theirs.event();
            !dictatesValues(tester.model) || tester.model[event].parameters.empty())
          theirs.push_back(event);
    llvm::sort(theirs);
    *inputs = std::move(theirs);
  }
  for (const FactList &own : std::exchange(found.listed, {}))
    if (std::optional<FactList> theirs = outwardStimulus(own))
      found.listed.insert(std::move(*theirs));
  found.cutOff.clear();
  return found;
}

std::vector<StateId> TranslatedObserver::activeStates(KnowledgeId from) const {
  std::vector<StateId> states;
  for (StateId state : Observer::activeStates(from))
    if (StateId twin = counterpart.states[state])
      states.push_back(twin);
  llvm::sort(states);
  return states;
}

void TranslatedObserver::forEachTimerChange(KnowledgeId from, Facts stimulus,
                                            Timing::ChangeVisitor visit) {
  if (FactList own; !inward(stimulus, own))
    Observer::forEachTimerChange(from, own, [&](Facts step, const TimerChanges &changes) {
      if (std::optional<FactList> outputs = outward(outputsOf(step)))
        visit(*outputs, changes);
    });
}

} // namespace ambit
