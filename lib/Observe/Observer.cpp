#include "Observe/Observer.h"

#include "Observe/History.h"
#include "Observe/Reply.h"

namespace ambit {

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

Sight Observer::sightOf(const Knowledge &from, const Response &response) {
  if (response.isUnfinished)
    return sights.intern(response.reply);
  FactList facts = from.isMidReply() ? FactList{EndOfReply}
                                     : orderedByPort(judge.system.model(), response.reply);
  addAftermath(judge.system, response.steps.empty() ? Facts() : response.steps.back().facts,
               response.target().data(), sensitivity.seesStates, facts);
  return sights.intern(facts);
}

Observer::Answers Observer::respond(KnowledgeId from, Facts stimulus, Trace *trace) {
  Forecast forecast = foresee(table[from], stimulus, trace);
  Answers answers;
  auto noteValues = [&](Facts step) {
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
    noteValues(failure.facts);
    noteFault(failure.fault->kind);
  }

  llvm::SmallVector<std::pair<Sight, const Response *>, 4> seen;
  for (const Response &response : forecast.responses) {
    for (const RunStep &step : response.steps)
      noteValues(step.facts);
    seen.emplace_back(sightOf(table[from], response), &response);
  }
  llvm::sort(seen, [&](const auto &a, const auto &b) {
    return std::ranges::lexicographical_compare(sights[a.first], sights[b.first]);
  });
  for (size_t at = 0; at < seen.size();) {
    Sight sight = seen[at].first;
    Knowledge next;
    for (; at < seen.size() && seen[at].first == sight; ++at)
      next.add(*seen[at].second);
    next.normalise();
    answers.list.push_back({sight, table.intern(std::move(next))});
  }
  return answers;
}

KnowledgeId Observer::unite(KnowledgeId a, KnowledgeId b) {
  Knowledge both = table[a];
  both.add(table[b]);
  both.normalise();
  return table.intern(std::move(both));
}

Observer::Openings Observer::openings(KnowledgeId from) {
  Openings found;
  TransitionSystem &system = judge.system;
  const Model &model = system.model();
  auto touch = [&](StateId state) {
    for (; state; state = model[state].parent)
      found.states.push_back(state);
  };
  // Elsewhere a step without an input is spontaneous, or there is none.
  bool reactsToNothing = !allowsPassiveSteps(model) && !dictatesValues(model);
  Steps steps(system.words());
  auto inspect = [&](Config config) {
    steps.clear();
    config ? system.successors(config, steps) : system.start(steps);
    for (size_t step = 0; step < steps.size(); ++step) {
      Facts facts = system.labels()[steps.label(step)];
      for (const Fact &entered : factsOf(facts, FactKind::Entered))
        touch(entered.state());
      FactList stimulus(stimulusOf(facts));
      if (!dictatesValues(model))
        std::erase_if(stimulus, [](const Fact &fact) {
          return fact.kind != FactKind::Input && fact.kind != FactKind::Wait;
        });
      const Fault *fault = system.labels().fault(steps.label(step));
      if (fault && fault->kind == FaultKind::Bound)
        found.cutOff.insert(std::move(stimulus));
      else if (!stimulus.empty() || reactsToNothing)
        found.stimuli.insert(std::move(stimulus));
    }
  };
  if (from == BeforeStart)
    inspect(nullptr);
  for (const PackedConfig &config : table[from].configs()) {
    inspect(config.data());
    llvm::for_each(system.activeStates(config.data()), touch);
  }
  found.deadline = deadlineOf(from);
  if (from == BeforeStart || isListening(from))
    found.stimuli = {{}};
  llvm::sort(found.states);
  found.states.erase(llvm::unique(found.states), found.states.end());
  return found;
}

Run Observer::realise(llvm::ArrayRef<Observation> observations) {
  History history(judge.system.words());
  for (const Observation &observation : observations)
    for (const auto &[stimulus, facts] : observation.pieces(sensitivity.listens)) {
      Sight sight = sights.intern(facts);
      Forecast forecast = foresee(history.knowledge(), stimulus, nullptr);
      if (!forecast.discardUnlessAll([&](const Response &response) {
            return sightOf(history.knowledge(), response) != sight;
          }))
        return history.run();
      // A fault in a configuration that is now ruled out is no reason to drop any of the others.
      forecast.isPartial = false;
      history.advance(forecast);
    }
  return history.run();
}

} // namespace ambit
