// Inputs that must change nothing: those undefined in a state, and those that its guards block.
#include "Coverage/Criteria/Assumed.h"
#include "Coverage/Criteria/Succession.h"
#include "Coverage/Criterion.h"

namespace ambit {
namespace {

constexpr uint64_t MaxProbes = 50'000'000;

/// How the transitions of a basic state and its ancestors answer each input.
class Answers {
public:
  enum class Kind { Undefined, Guarded, Always };

  explicit Answers(const Model &model) : model(model) {
    for (EventId event : model.events.ids())
      if (model[event].kind == EventKind::Input)
        inputs.push_back(event);
    for (const Transition &transition : model.transitions)
      for (const EventPatterns &patterns : transition.trigger)
        for (const EventPattern &pattern : patterns)
          for (StateId source : transition.sources()) {
            if (transition.guard)
              guards.emplace(std::pair(source, pattern.event), transition.guard);
            Kind &known = own[{source, pattern.event}];
            known = std::max(known, transition.guard || patterns.size() > 1 ? Kind::Guarded
                                                                            : Kind::Always);
          }
    for (StateId state : model.states.ids())
      for (EventId event : model[state].deferred)
        own[{state, event}] = Kind::Always;
  }

  Kind of(StateId state, EventId input) const {
    Kind kind = Kind::Undefined;
    for (; state; state = model[state].parent)
      if (auto found = own.find({state, triggerOf(input)}); found != own.end())
        kind = std::max(kind, found->second);
    return kind;
  }

  /// Those that block the input if they are all false.
  std::vector<ExprId> guardsOf(StateId state, EventId input) const {
    std::vector<ExprId> found;
    for (; state; state = model[state].parent)
      for (auto [entry, end] = guards.equal_range({state, triggerOf(input)}); entry != end; ++entry)
        found.push_back(entry->second);
    return found;
  }

  std::vector<EventId> inputs;

private:
  EventId triggerOf(EventId input) const {
    return model[input].delivers ? model[input].delivers : input;
  }

  const Model &model;
  std::map<std::pair<StateId, EventId>, Kind> own;
  std::multimap<std::pair<StateId, EventId>, ExprId> guards;
};

/// Absent unless the step has just one.
EventId onlyInputOf(const Move &move) {
  auto inputs = factsOf(move.facts, FactKind::Input);
  return llvm::hasSingleElement(inputs) ? inputs.begin()->event() : EventId();
}

/// Whether a step that ends with the state active has fired transitions only in other regions.
bool passesBy(const Model &model, Facts step, StateId state) {
  return llvm::none_of(step, [&](const Fact &fact) {
    switch (fact.kind) {
    case FactKind::Fired: {
      StateId source = model[fact.transition()].source;
      return source == state || isInside(model, state, source);
    }
    case FactKind::Entered: return fact.state() == state;
    // The instances of a system are no regions: they do not share their inputs.
    case FactKind::Acting:
    case FactKind::Fault: return true;
    default: return false;
    }
  });
}

/// Requirements of the form (something, input), in sorted order.
class IgnoredInputMonitor : public Monitor {
public:
  explicit IgnoredInputMonitor(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer), answers(model) {}
  uint64_t size() const override { return pairs.size(); }

protected:
  void meet(uint32_t where, EventId input, Met &met) const {
    auto found = llvm::lower_bound(pairs, std::pair(where, input));
    if (found != pairs.end() && *found == std::pair(where, input))
      met.push_back(found - pairs.begin());
  }

  const Model &model;
  const Printer &printer;
  Answers answers;
  std::vector<std::pair<uint32_t, EventId>> pairs;
};

class IgnoredInState final : public IgnoredInputMonitor {
public:
  explicit IgnoredInState(const CoverageSubject &subject)
      : IgnoredInputMonitor(subject), system(subject.system) {
    for (StateId state : model.states.ids())
      for (EventId input : answers.inputs)
        if (model[state].isBasic() && !model[state].isOutside &&
            answers.of(state, input) != Answers::Kind::Always &&
            !isNeverSentIn(model, input, state))
          pairs.emplace_back(state.index, input);
  }

  Requirement describe(uint32_t index) const override {
    StateId state(pairs[index].first);
    EventId input = pairs[index].second;
    bool isBlocked = answers.of(state, input) == Answers::Kind::Guarded;
    return {fmt::format("{} {} in {}", isBlocked ? "blocked" : "undefined", printer.text(input),
                        printer.text(state)),
            model[state].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    EventId input = onlyInputOf(move);
    if (!input || hasFact(move.facts, FactKind::Output))
      return 0;
    for (StateId state : system.inspector().activeStates(move.target))
      if (move.isIgnored() || passesBy(model, move.facts, state))
        meet(state.index, input, met);
    return 0;
  }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    StateId state(pairs[index].first);
    Aim &aim = aims.emplace_back(Aim{.state = state});
    for (ExprId guard : answers.guardsOf(state, pairs[index].second))
      aim.conditions.push_back({guard, false});
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return {{sign::Ignores{StateId(pairs[index].first), pairs[index].second}}};
  }

private:
  const TransitionSystem &system;
};

class IgnoredAfterTransition final : public IgnoredInputMonitor {
public:
  explicit IgnoredAfterTransition(const CoverageSubject &subject)
      : IgnoredInputMonitor(subject), succession(model) {
    for (Succession::Incoming incoming = 0; incoming <= succession.start(); ++incoming)
      for (EventId input : answers.inputs)
        if (llvm::any_of(succession.landings(incoming), [&](StateId state) {
              return answers.of(state, input) == Answers::Kind::Undefined;
            }))
          pairs.emplace_back(incoming, input);
  }

  Requirement describe(uint32_t index) const override {
    auto [incoming, input] = pairs[index];
    return {fmt::format("{}, then undefined {}", succession.describe(printer, incoming),
                        printer.text(input)),
            focus(index) ? model[focus(index)].location : model.location};
  }
  Memory observe(Memory memory, const Move &move, Met &met) override {
    if (EventId input = move.isIgnored() ? onlyInputOf(move) : EventId())
      for (Succession::Incoming incoming : succession.latestOfAll(memory))
        meet(incoming, input, met);
    return succession.track(memory, move, [](size_t, llvm::ArrayRef<Succession::Incoming>) {});
  }
  TransitionId focus(uint32_t index) const override {
    return pairs[index].first == succession.start() ? TransitionId()
                                                    : TransitionId(pairs[index].first);
  }

private:
  Succession succession;
};

template <typename Made>
MadeRequirements makeIgnoredInputs(const CoverageSubject &subject, uint64_t places) {
  if (places * subject.model.events.size() > MaxProbes)
    return subject.refuse(
        fmt::format("this model has more than {} inputs to try; try all-transitions", MaxProbes));
  return std::make_unique<Made>(subject);
}

} // namespace

MadeRequirements robustness(const CoverageSubject &subject) {
  return makeIgnoredInputs<IgnoredInState>(subject, subject.model.states.size());
}

MadeRequirements pairRobustness(const CoverageSubject &subject) {
  return makeIgnoredInputs<IgnoredAfterTransition>(subject, subject.model.transitions.size());
}

} // namespace ambit
