#include "Observe/Observer.h"

#include "Observe/History.h"
#include "Observe/Reply.h"

namespace ambit {

namespace {

template <typename SortedStates>
void addWithAncestors(const Model &model, StateId state, SortedStates &states) {
  for (; state; state = model[state].parent) {
    auto place = llvm::lower_bound(states, state);
    if (place != states.end() && *place == state)
      return;
    states.insert(place, state);
  }
}

} // namespace

bool hasPassiveSteps(const TransitionSystem &system) {
  return system.hasOutputSteps() || llvm::any_of(system.model().events, [](const Event &each) {
           return each.kind == EventKind::Condition;
         });
}

Forecast Observer::foresee(const Knowledge &from, Facts stimulus, Trace *trace) {
  if (from.isMidReply())
    return judge.listen(from);
  Stimulus given = from.configs().empty() ? Stimulus::reset() : Stimulus::of(stimulus);
  return sensitivity.listens ? judge.beginReply(from, std::move(given))
                             : judge.respond(from, std::move(given), trace);
}

ObservationId Observer::observationOf(const Knowledge &from, const Response &response) {
  if (response.isUnfinished)
    return observations.intern(response.reply);
  FactList facts = from.isMidReply() ? FactList{EndOfReply}
                                     : orderedByPort(judge.system.model(), response.reply);
  addAftermath(judge.system, response.steps.empty() ? Facts() : response.steps.back().facts,
               response.target().data(), sensitivity.seesStates, facts);
  return observations.intern(facts);
}

void Observer::sampleReplies(const Knowledge &from, Forecast &forecast, Answers &answers) {
  std::set<FactList> samples;
  for (const Response &response : forecast.responses) {
    Facts step = response.steps.back().facts;
    samples.insert(orderedByPort(model(), outputsOf(step)));
    answers.patterns.push_back(observationOf(from, response));
    // A trace may have supplied the values.
    forecast.stimulus.facts =
        Stimulus::of(withSensors(stimulusOf(step), forecast.stimulus.facts)).facts;
  }
  Forecast sampled{
      .stimulus = forecast.stimulus, .failures = forecast.failures, .system = forecast.system};
  for (const FactList &reply : samples) {
    Forecast own = forecast;
    if (!judge.settle(from, reply, own))
      continue;
    llvm::erase_if(own.responses, [&](const Response &each) {
      return orderedByPort(model(), each.reply) != reply;
    });
    sampled.add(std::move(own));
  }
  forecast = std::move(sampled);
}

Observer::Answers Observer::respond(KnowledgeId from, Facts stimulus, Trace *trace) {
  Forecast forecast = foresee(table[from], stimulus, trace);
  Answers answers{.isApproximate = forecast.isApproximate};
  if (forecast.hasOpenReplies)
    sampleReplies(table[from], forecast, answers);
  if (forecast.isInferred && forecast.isPartial && forecast.failures.empty())
    answers.fault = FaultKind::Limit;
  auto noteStep = [&](Facts step) {
    for (const Fact &fact : step)
      if (fact.kind == FactKind::Fired)
        answers.fired.push_back(fact.transition());
      else if (fact.kind == FactKind::Entered)
        addWithAncestors(model(), fact.state(), answers.entered);
    if (trace)
      answers.values = withSensors(stimulusOf(step), answers.values);
  };
  auto noteFault = [&](FaultKind kind) {
    if (kind == FaultKind::Error)
      answers.hasError = true;
    else
      answers.fault = std::min(answers.fault.value_or(kind), kind);
  };
  for (const Forecast::Failure &failure : forecast.failures) {
    noteStep(failure.facts);
    noteFault(failure.fault->kind);
  }

  llvm::SmallVector<std::pair<ObservationId, const Response *>, 4> seen;
  for (const Response &response : forecast.responses) {
    for (const RunStep &step : response.steps)
      noteStep(step.facts);
    seen.emplace_back(observationOf(table[from], response), &response);
  }
  llvm::sort(seen, [&](const auto &a, const auto &b) {
    return std::ranges::lexicographical_compare(observations[a.first], observations[b.first]);
  });
  for (size_t at = 0; at < seen.size();) {
    ObservationId observed = seen[at].first;
    llvm::SmallVector<const Response *, 4> alike;
    for (; at < seen.size() && seen[at].first == observed; ++at)
      alike.push_back(seen[at].second);
    Knowledge next;
    for (const Response *response : alike)
      if (!forecast.isRedundant(*response, alike))
        next.add(*response);
    next.normalise();
    answers.list.push_back({observed, table.intern(std::move(next))});
  }
  return answers;
}

KnowledgeId Observer::unite(KnowledgeId a, KnowledgeId b) {
  Knowledge both = table[a];
  both.add(table[b]);
  both.normalise();
  return table.intern(std::move(both));
}

Steps Observer::stepsFrom(KnowledgeId from) {
  Steps steps(judge.system.words());
  if (from == BeforeStart)
    judge.system.start(steps);
  for (const PackedConfig &config : table[from].configs())
    judge.system.successors(config.data(), steps);
  return steps;
}

Observer::Openings Observer::openings(KnowledgeId from) {
  if (from == BeforeStart || isListening(from))
    return {.listed = {{}}};
  Openings found{.deadline = deadlineOf(from), .earliest = earliestExpiryOf(from)};
  TransitionSystem &system = judge.system;
  if (!allowsPassiveSteps(system.model()) && !dictatesValues(system.model())) {
    for (const PackedConfig &config : table[from].configs()) {
      Invitation invitation(system.words());
      system.invite(config.data(), invitation);
      found.free.add(invitation);
    }
    return found;
  }
  bool mayMove = false;
  for (const PackedConfig &config : table[from].configs()) {
    Steps steps(system.words());
    system.successors(config.data(), steps);
    bool mayWait = false;
    for (size_t step = 0; step < steps.size(); ++step) {
      FactList stimulus(stimulusOf(system.labels()[steps.label(step)]));
      std::erase_if(stimulus, [](const Fact &fact) { return fact.kind == FactKind::Condition; });
      mayMove |= stimulus.empty();
      mayWait |= hasFact(stimulus, FactKind::Wait);
      const Fault *fault = system.labels().fault(steps.label(step));
      if (fault && fault->kind == FaultKind::Bound)
        found.cutOff.insert(std::move(stimulus));
      else if (!stimulus.empty())
        found.listed.insert(std::move(stimulus));
    }
    if (std::optional<int64_t> longest =
            mayWait ? system.timing().longestWait(config.data()) : std::nullopt)
      found.longestWaits.insert(*longest);
  }
  // An input that is ignored begins a reply too, in which the implementation may move on.
  if (mayMove && allowsPassiveSteps(system.model()))
    for (EventId event : system.model().events.ids())
      if (system.model()[event].kind == EventKind::Input)
        found.listed.insert({{FactKind::Input, event.index}});
  return found;
}

std::optional<int64_t> Observer::earliestExpiryOf(KnowledgeId id) const {
  if (!judge.system.timing().hasWindows())
    return deadlineOf(id);
  std::optional<Judge::Deadline> deadline = judge.nextDeadline(table[id]);
  return deadline ? std::optional(deadline->quiet + 1) : std::nullopt;
}

std::vector<StateId> Observer::activeStates(KnowledgeId from) const {
  std::vector<StateId> states;
  for (const PackedConfig &config : table[from].configs())
    for (StateId state : judge.system.inspector().activeStates(config.data()))
      addWithAncestors(model(), state, states);
  return states;
}

std::vector<StateId> Observer::statesInReach(KnowledgeId from) {
  std::vector<StateId> states = activeStates(from);
  Steps steps = stepsFrom(from);
  for (size_t step = 0; step < steps.size(); ++step)
    for (const Fact &entered : factsOf(judge.system.labels()[steps.label(step)], FactKind::Entered))
      addWithAncestors(model(), entered.state(), states);
  return states;
}

void Observer::forEachTimerChange(KnowledgeId from, Facts stimulus, Timing::ChangeVisitor visit) {
  for (const PackedConfig &config : table[from].configs())
    judge.system.timing().forEachTimerChange(config.data(), stimulus, visit);
}

Run Observer::realise(llvm::ArrayRef<Observation> turns) {
  History history(judge.system.words());
  for (const Observation &observation : turns)
    for (const auto &[stimulus, facts] : observation.pieces(sensitivity.listens)) {
      ObservationId observed = observations.intern(facts);
      Forecast forecast = foresee(history.knowledge(), stimulus, nullptr);
      if (!judge.settle(history.knowledge(), outputsOf(facts), forecast) ||
          !forecast.discardUnlessAll([&](const Response &response) {
            return observationOf(history.knowledge(), response) != observed;
          }))
        return history.run();
      // A fault in a configuration that is now ruled out is no reason to drop any of the others.
      forecast.isPartial = false;
      history.advance(forecast);
    }
  return history.run();
}

} // namespace ambit
