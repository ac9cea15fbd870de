#include "Run/Tester.h"

#include "Semantics/StepText.h"
#include "Suite/Exchange.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace ambit {
namespace {

constexpr size_t MaxForecasts = 100'000;

/// All else stays, so that the oracle's configurations are those of the runs.
SystemOptions forJudging(SystemOptions options) {
  options.probes = {};
  options.budget = nullptr;
  return options;
}

std::string replyText(const Messages &outputs) {
  constexpr size_t MaxShown = 50;
  if (outputs.size() <= MaxShown)
    return outputs.empty() ? "nothing" : text(outputs);
  return fmt::format("{}, and {} more", text(Messages(outputs.begin(), outputs.begin() + MaxShown)),
                     outputs.size() - MaxShown);
}

std::string statesText(const StateNames &states) {
  return states.empty() ? "in no state"
                        : "in " + llvm::join(llvm::map_range(states, wordText), ", ");
}

} // namespace

std::string_view verdictName(TestVerdict verdict) {
  switch (verdict) {
  case TestVerdict::Pass: return "pass";
  case TestVerdict::Inconclusive: return "inconclusive";
  case TestVerdict::Fail: return "fail";
  case TestVerdict::Skipped: return "skipped";
  }
  return {};
}

Tester::Tester(TransitionSystem &system, const Vocabulary &vocabulary, Connection &connection)
    : system(system), connection(connection), vocabulary(vocabulary),
      oracle(makeSystem(system.model(), forJudging(system.options()))), belief(*oracle) {}

Execution Tester::perform(const Run &run) {
  Execution execution{.run = run};
  std::vector<Turn> turns = turnsOf(system, run);
  for (const Turn &turn : turns) {
    Reaction reaction = take(turn);
    if (reaction == Reaction::Allowed && isAsPlanned(turn, &turn == &turns.back()))
      continue;
    execution.run.truncate(reaction == Reaction::Wrong ? turn.end()
                                                       : turn.number - turn.stimulusAt);
    conclude(turn, reaction, execution);
    break;
  }
  return execution;
}

Execution Tester::feed(llvm::ArrayRef<Turn> turns, bool dropsIgnored) {
  Execution execution{.run = Run(system.words())};
  Trail trail(system);
  for (const Turn &turn : turns)
    if (!(dropsIgnored && isIgnoredNow(turn)) && !follow(turn, trail, execution))
      break;
  execution.run = trail.run();
  return execution;
}

bool Tester::follow(const Turn &turn, Trail &trail, Execution &execution) {
  Reaction reaction = take(turn);
  bool isExplained = (reaction == Reaction::Allowed || reaction == Reaction::Wrong) &&
                     trail.extend(turn, responses);
  if (reaction == Reaction::Allowed && isExplained)
    return true;
  // The plan may be stale by now, so the step is described as the trail has it.
  conclude(isExplained ? turnsOf(system, trail.run()).back() : turn, reaction, execution);
  return false;
}

Tester::Forecast Tester::makeForecast(const Turn &turn) {
  std::vector<EventId> conditions = turn.conditions();
  std::vector<std::string> given(conditions.size());
  for (auto [position, condition] : llvm::enumerate(conditions)) {
    given[position] = system.model()[condition].name;
    if (position < turn.stimulusAt)
      belief.establish(condition);
  }
  Facts stimulus = turn.stimulus();
  Forecast made{turn.number == 0 ? belief.reset(conditions) : belief.respond(stimulus, conditions)};
  for (const Belief::Response &response : made.responses)
    made.replies.emplace_back(vocabulary.messages(response.outputs, FactKind::Output),
                              oracle->stateNames(response.target.data()));
  std::vector<NamedValue> sensors = sensorSettings(stimulus);
  bool isWait = hasFact(stimulus, FactKind::Wait);
  if (turn.number == 0)
    made.request = request::reset(given);
  else if (!isWait || !sensors.empty())
    made.request =
        request::input(vocabulary.messages(stimulus, FactKind::Input), sensors, given, !isWait);
  if (turn.number != 0)
    made.deadline = firstDeadline();
  return made;
}

const Tester::Forecast &Tester::forecastFor(const Turn &turn) {
  if (turn.number == 0 || turn.stimulusAt != 0 || !turn.conditions().empty() ||
      belief.configs().size() != 1 || belief.hasLostTrack())
    return passingForecast = makeForecast(turn);
  std::pair key(turn.facts().data(), belief.configs().front());
  if (auto found = forecasts.find(key); found != forecasts.end())
    return found->second;
  passingForecast = makeForecast(turn);
  if (forecasts.size() < MaxForecasts && !belief.hasLostTrack())
    forecasts.emplace(key, passingForecast);
  return passingForecast;
}

Tester::Reaction Tester::take(const Turn &turn) {
  forecast = &forecastFor(turn);
  responses = forecast->responses;
  answer = {};
  brokenQuietMs.reset();
  if (responses.empty())
    return Reaction::Doubtful;

  // On a real clock, the time that the program takes to start must not count against its timers.
  if (connection.options.toleranceMs && !connection.isRunning()) {
    connection.ask(request::reset({}), answer);
    connection.settle(answer);
    answer.outputs.clear();
  }
  double sentAt = connection.clock(), modelTimeBefore = modelTime;
  stimulate(turn);
  if (!answer.isWhole())
    return answer.isCancelled ? Reaction::Cancelled : Reaction::Wrong;
  if (brokenQuietMs)
    return belief.hasLostTrack() || mayHaveMissedDeadline ? Reaction::Doubtful : Reaction::Wrong;
  watchDeadlines(turn, sentAt, modelTimeBefore);

  size_t kept = 0;
  for (auto [response, reply] : llvm::zip(responses, forecast->replies))
    if (matches(reply.first, answer.outputs) && hasStates(reply.second))
      std::swap(responses[kept++], response);
  if (kept == 0)
    return belief.hasLostTrack() || mayHaveMissedDeadline ? Reaction::Doubtful : Reaction::Wrong;
  responses.resize(kept);
  belief.keep(responses);
  return Reaction::Allowed;
}

void Tester::stimulate(const Turn &turn) {
  if (turn.number == 0)
    connection.takeErrors();
  if (!forecast->request.empty())
    connection.ask(forecast->request, answer);
  if (!hasFact(turn.stimulus(), FactKind::Wait))
    latestLag = connection.clock() - modelTime;
  else if (!wait(waitOf(turn.stimulus())))
    return;
  connection.settle(answer);
}

bool Tester::wait(int64_t milliseconds) {
  std::optional<uint64_t> tolerance = connection.options.toleranceMs;
  double start = std::exchange(modelTime, modelTime + milliseconds);
  double end = modelTime + latestLag;
  if (std::optional<int64_t> deadline = forecast->deadline; deadline && *deadline <= milliseconds) {
    end += tolerance.value_or(0);
    int64_t modelQuiet = *deadline;
    for (const PackedConfig &config : belief.configs())
      if (oracle->nextDeadline(config.data()))
        modelQuiet = std::min(modelQuiet, oracle->quietTime(config.data()));
    auto quiet = static_cast<int64_t>(start + earliestLag + modelQuiet - tolerance.value_or(0) -
                                      connection.clock());
    if (quiet > 0) {
      double before = connection.clock();
      connection.ask(request::wait(quiet), answer, quiet);
      if (!tolerance)
        connection.settle(answer);
      // A program that overslept has not shown that anything came early.
      bool isOnTime = connection.clock() <= before + quiet + tolerance.value_or(0);
      bool isQuiet = answer.outputs.empty() && llvm::any_of(belief.configs(), [&](auto &each) {
                       return hasStates(oracle->stateNames(each.data()));
                     });
      if (isOnTime && !isQuiet) {
        brokenQuietMs = quiet;
        return false;
      }
    }
  }
  auto rest = static_cast<int64_t>(std::max(0.0, std::ceil(end - connection.clock())));
  connection.ask(request::wait(rest), answer, rest);
  return true;
}

void Tester::watchDeadlines(const Turn &turn, double sentAt, double modelTimeBefore) {
  bool isWait = hasFact(turn.stimulus(), FactKind::Wait);
  if (turn.number == 0)
    mayHaveMissedDeadline = false;
  if (!forecast->deadline && !isWait)
    earliestLag = sentAt - modelTimeBefore;
  if (!connection.options.toleranceMs)
    return;
  auto watch = [&](std::optional<int64_t> deadline) {
    mayHaveMissedDeadline |= deadline && modelTime + earliestLag + *deadline <=
                                             connection.clock() + *connection.options.toleranceMs;
  };
  if (!isWait)
    watch(forecast->deadline);
  for (const Belief::Response &response : responses)
    watch(oracle->nextDeadline(response.target.data()));
}

std::optional<int64_t> Tester::firstDeadline() const {
  std::optional<int64_t> first;
  for (const PackedConfig &config : belief.configs())
    if (std::optional<int64_t> deadline = oracle->nextDeadline(config.data()))
      first = std::min(*deadline, first.value_or(*deadline));
  return first;
}

/// Each sensor that the model may read is set, so no step depends on an earlier one's settings.
std::vector<NamedValue> Tester::sensorSettings(Facts stimulus) const {
  const Model &model = system.model();
  std::vector<NamedValue> settings;
  for (VariableId id : belief.sensorsRead()) {
    std::vector<int64_t> scalars;
    for (const Fact &fact : factsOf(stimulus, FactKind::Sensor))
      if (fact.variable() == id)
        scalars.push_back(fact.value);
    std::vector<TypeId> types;
    appendScalarTypes(model, model[id].type, types);
    for (TypeId type : llvm::drop_begin(types, scalars.size()))
      scalars.push_back(valuesOf(model, type).initial());
    llvm::ArrayRef<int64_t> rest = scalars;
    settings.push_back({model[id].name, vocabulary.decode(model[id].type, rest)});
  }
  return settings;
}

bool Tester::hasOutputs(Facts outputs) const {
  return matches(vocabulary.messages(outputs, FactKind::Output), answer.outputs);
}

bool Tester::hasStates(const StateNames &names) const {
  return !answer.states || std::is_permutation(names.begin(), names.end(), answer.states->begin(),
                                               answer.states->end());
}

bool Tester::isAsPlanned(const Turn &turn, bool endsTest) const {
  FactList expected = turn.expected();
  // The test of an LTS may end before outputs that are still due.
  bool mayGoOn = endsTest && system.hasOutputSteps();
  return llvm::any_of(responses, [&](const Belief::Response &response) {
    if (mayGoOn && Facts(response.outputs).take_front(expected.size()) == Facts(expected))
      return true;
    return response.target == turn.target && (response.outputs == expected || hasOutputs(expected));
  });
}

bool Tester::isIgnoredNow(const Turn &turn) {
  if (turn.number == 0 || hasFact(turn.facts(), FactKind::Ignored))
    return false;
  Steps steps(oracle->words());
  for (const PackedConfig &config : belief.configs())
    oracle->step(config.data(), stimulusOf(turn.steps.front()), steps);
  for (size_t step = 0; step < steps.size(); ++step)
    if (oracle->labels().isIgnored(steps.label(step)))
      return true;
  return false;
}

void Tester::conclude(const Turn &turn, Reaction reaction, Execution &execution) {
  execution.verdict = reaction == Reaction::Wrong       ? TestVerdict::Fail
                      : reaction == Reaction::Cancelled ? TestVerdict::Skipped
                                                        : TestVerdict::Inconclusive;
  if (reaction == Reaction::Cancelled)
    return;
  const Model &model = system.model();
  Incident &incident = execution.incident.emplace(Incident{.symptom = answer.symptom,
                                                           .step = turn.number,
                                                           .stimulus = turnText(model, turn),
                                                           .remark = answer.problem});
  if (auto fired = factsOf(turn.facts(), FactKind::Fired); !fired.empty())
    incident.location = model[fired.begin()->transition()].location;
  else if (auto states = system.activeStates(turn.target.data()); !states.empty())
    incident.location = model[states.front()].location;
  if (answer.isWhole() && !responses.empty())
    addComparison(turn, incident);

  if (reaction == Reaction::Wrong) {
    incident.errors = connection.takeErrors();
    return;
  }
  incident.symptom.reset();
  if (reaction == Reaction::Allowed)
    incident.remark = "the model allows this too";
  else if (belief.hasLostTrack() || responses.empty())
    incident.remark = "the model has too many possibilities here, or goes wrong itself";
  else
    incident.remark = "on the real clock, a timer may have fired before the model expects it";
}

void Tester::addComparison(const Turn &turn, Incident &incident) const {
  constexpr size_t MaxAlternatives = 8;
  auto expect = [&](std::string text) {
    if (incident.expected.size() < MaxAlternatives && !llvm::is_contained(incident.expected, text))
      incident.expected.push_back(std::move(text));
  };
  if (brokenQuietMs) {
    incident.symptom = Symptom::EarlyOutput;
    expect(fmt::format("nothing in the first {} ms", *brokenQuietMs));
    incident.observed =
        answer.outputs.empty() ? statesText(*answer.states) : replyText(answer.outputs);
    return;
  }
  FactList planned = turn.expected();
  bool aboutStates = answer.states && llvm::any_of(responses, [&](const Belief::Response &each) {
                       return hasOutputs(each.outputs);
                     });
  incident.symptom = aboutStates ? Symptom::WrongState : Symptom::WrongOutput;
  auto describe = [&](const Messages &outputs, const StateNames &states) {
    if (!aboutStates)
      return replyText(outputs);
    return (outputs.empty() ? "" : replyText(outputs) + ", ") + statesText(states);
  };
  auto allow = [&](Facts outputs, const PackedConfig &target) {
    expect(describe(vocabulary.messages(outputs, FactKind::Output),
                    oracle->stateNames(target.data())));
  };
  allow(planned, turn.target);
  for (const Belief::Response &response : responses)
    allow(response.outputs, response.target);
  incident.observed = describe(answer.outputs, answer.states.value_or(StateNames()));
}

} // namespace ambit
