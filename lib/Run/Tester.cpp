#include "Run/Tester.h"

#include "IR/Opaque.h"
#include "Observe/Reply.h"
#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace ambit {
namespace {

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

bool admits(const Value &expected, const Value &observed) {
  if (expected.items.empty())
    return expected.kind == Value::Kind::Unchecked || expected == observed;
  return std::ranges::equal(expected.items, observed.items, admits);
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
    : system(system), connection(connection), vocabulary(vocabulary), judge(system), blame(system),
      opaque(vocabulary, /*keepsValues=*/true), past(system.words()) {}

Execution Tester::perform(const Run &run) {
  Execution execution{.run = run};
  std::vector<Turn> turns = turnsOf(system, run);
  for (const Turn &turn : turns) {
    Reaction reaction = take(foresee(turn.stimulus()), &turn);
    if (reaction == Reaction::Allowed && isAsPlanned(turn, &turn == &turns.back()))
      continue;
    execution.run.truncate(reaction == Reaction::Wrong ? turn.end() : turn.begin());
    conclude(turn, reaction, execution);
    break;
  }
  return execution;
}

Execution Tester::feed(llvm::ArrayRef<Turn> turns, bool dropsIgnored) {
  Execution execution{.run = Run(system.words())};
  // Once steps are dropped, a value is shown sooner than it was when they were planned.
  std::map<int64_t, int64_t> references = {{NeverIssued, NeverIssued}};
  for (const Turn &turn : turns) {
    std::optional<Stimulus> stimulus =
        dropsIgnored ? renumbered(turn, references) : turn.stimulus();
    if (!stimulus)
      continue;
    Forecast next = foresee(std::move(*stimulus));
    if (dropsIgnored && (next.breaksAssumption() ||
                         (next.mayBeIgnored() && !hasFact(turn.facts(), FactKind::Ignored))))
      continue;
    if (!send(std::move(next), &turn, execution))
      break;
    FactList planned = turn.reply();
    if (std::optional<FactList> given =
            alignedWith(system.model(), planned, forecast.responses.front().reply))
      opaque.forEachOpaque(planned, [&](size_t at, TypeId) {
        if ((*given)[at].value != Unchecked)
          references.try_emplace(planned[at].value, (*given)[at].value);
      });
  }
  execution.run = past.run();
  return execution;
}

std::optional<Stimulus> Tester::renumbered(const Turn &turn,
                                           const std::map<int64_t, int64_t> &references) const {
  Stimulus stimulus = turn.stimulus();
  bool isKnown = true;
  opaque.forEachOpaque(stimulus.facts, [&](size_t at, TypeId) {
    auto found = references.find(stimulus.facts[at].value);
    isKnown &= found != references.end();
    stimulus.facts[at].value = isKnown ? found->second : NeverIssued;
  });
  return isKnown ? std::optional(stimulus) : std::nullopt;
}

bool Tester::send(Forecast given, const Turn *plan, Execution &execution) {
  Reaction reaction = take(std::move(given), plan);
  if (reaction == Reaction::Allowed)
    return true;
  // A plan may be stale by now, so the step is described as the history has it.
  conclude(isExplained ? turnsOf(system, past.run()).back()
           : plan      ? *plan
                       : unexplainedTurn(),
           reaction, execution);
  return false;
}

Tester::Reaction Tester::take(Forecast given, const Turn *plan) {
  forecast = std::move(given);
  if (forecast.stimulus.isReset) {
    past.clear();
    opaque.clear();
  }
  Reaction reaction = exchange();
  isExplained = reaction == Reaction::Allowed || reaction == Reaction::Wrong;
  if (plan)
    forecast.prefer(*plan);
  if (isExplained)
    past.advance(forecast);
  return reaction;
}

Tester::Reaction Tester::exchange() {
  answer = {};
  observed.reset();
  brokenQuietMs.reset();
  if (forecast.responses.empty() || forecast.breaksAssumption())
    return Reaction::Doubtful;

  // On a real clock, the time that the program takes to start must not count against its timers.
  if (connection.options.toleranceMs && !connection.isRunning()) {
    connection.ask(request::reset({}), answer);
    connection.settle(answer);
    answer.outputs.clear();
  }
  deadline.reset();
  if (connection.options.toleranceMs || hasFact(forecast.stimulus.facts, FactKind::Wait))
    deadline = judge.nextDeadline(past.knowledge());
  double sentAt = connection.clock(), modelTimeBefore = modelTime;
  stimulate();
  wereStatesReported |= answer.states.has_value();
  if (!answer.isWhole())
    return answer.isCancelled ? Reaction::Cancelled : Reaction::Wrong;
  if (!brokenQuietMs) {
    watchDeadlines(sentAt, modelTimeBefore);
    observe();
    auto isRefuted = [&](const Response &response) {
      return !hasOutputs(response.reply) || !hasStates(response.target());
    };
    if (forecast.discardUnlessAll(isRefuted))
      return Reaction::Allowed;
  }
  return forecast.isPartial || mayHaveMissedDeadline ? Reaction::Doubtful : Reaction::Wrong;
}

void Tester::observe() {
  auto encode = [&] {
    return vocabulary.encodeOutputs(opaque.withReferences(EventKind::Output, answer.outputs));
  };
  observed = encode();
  if (!observed || !judge.settle(past.knowledge(), *observed, forecast))
    return observed.reset();
  if (!opaque.isNeeded())
    return;
  for (const Response &response : forecast.responses)
    if (std::optional<FactList> seen = alignedWith(system.model(), response.reply, *observed);
        seen && hasStates(response.target()) && opaque.bind(response.reply, *seen))
      break;
  observed = encode();
}

/// Each sensor that the model may read is set, so no step depends on an earlier one's settings.
std::string Tester::requestText() {
  const Stimulus &stimulus = forecast.stimulus;
  std::vector<std::string> given;
  for (EventId condition : stimulus.conditions)
    given.push_back(system.model()[condition].name);
  if (stimulus.isReset)
    return request::reset(given);
  std::vector<NamedValue> settings;
  for (VariableId sensor : forecast.sensorsRead())
    settings.push_back(vocabulary.setting(sensor, stimulus.facts));
  bool isWait = hasFact(stimulus.facts, FactKind::Wait);
  if (isWait && settings.empty())
    return {};
  return request::input(opaque.withValues(vocabulary.messages(stimulus.facts, FactKind::Input)),
                        settings, given, !isWait);
}

void Tester::stimulate() {
  if (forecast.stimulus.isReset)
    connection.takeErrors();
  if (std::string request = requestText(); !request.empty())
    connection.ask(request, answer);
  if (!hasFact(forecast.stimulus.facts, FactKind::Wait))
    latestLag = connection.clock() - modelTime;
  else if (!wait(waitOf(forecast.stimulus.facts)))
    return;
  connection.settle(answer);
}

bool Tester::wait(int64_t milliseconds) {
  std::optional<uint64_t> tolerance = connection.options.toleranceMs;
  double start = std::exchange(modelTime, modelTime + milliseconds);
  double end = modelTime + latestLag;
  if (deadline && deadline->quiet < milliseconds) {
    end += deadline->due <= milliseconds ? tolerance.value_or(0) : 0;
    auto quiet = static_cast<int64_t>(start + earliestLag + deadline->quiet -
                                      tolerance.value_or(0) - connection.clock());
    if (quiet > 0) {
      double before = connection.clock();
      connection.ask(request::wait(quiet), answer, quiet);
      if (!tolerance)
        connection.settle(answer);
      // A program that overslept has not shown that anything came early.
      bool isOnTime = connection.clock() <= before + quiet + tolerance.value_or(0);
      bool isQuiet = answer.outputs.empty() &&
                     llvm::any_of(past.knowledge().configs(),
                                  [&](const PackedConfig &each) { return hasStates(each); });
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

void Tester::watchDeadlines(double sentAt, double modelTimeBefore) {
  bool isWait = hasFact(forecast.stimulus.facts, FactKind::Wait);
  if (forecast.stimulus.isReset)
    mayHaveMissedDeadline = false;
  if (!deadline && !isWait)
    earliestLag = sentAt - modelTimeBefore;
  if (!connection.options.toleranceMs)
    return;
  auto watch = [&](int64_t earliest) {
    mayHaveMissedDeadline |=
        modelTime + earliestLag + earliest <= connection.clock() + *connection.options.toleranceMs;
  };
  if (deadline && !isWait)
    watch(deadline->quiet + 1);
  for (const Response &response : forecast.responses)
    if (system.timing().nextDeadline(response.target().data()))
      watch(system.timing().quietTime(response.target().data()) + 1);
}

bool Tester::hasOutputs(Facts reply) const {
  return observed && mayBeSameReply(system.model(), reply, *observed);
}

bool Tester::hasStates(const PackedConfig &config) const {
  return !answer.states ||
         std::ranges::is_permutation(system.inspector().stateNames(config.data()), *answer.states);
}

bool Tester::isAsPlanned(const Turn &turn, bool endsTest) const {
  FactList expected = turn.reply();
  return llvm::any_of(forecast.responses, [&](const Response &response) {
    return (endsTest && judge.mayContinue(expected, response.reply)) ||
           (response.target() == turn.target && hasOutputs(expected));
  });
}

/// The current turn, where neither a plan nor the history has it.
Turn Tester::unexplainedTurn() const {
  Turn turn{.number = past.size()};
  if (forecast.responses.empty()) {
    turn.steps = {forecast.stimulus.facts};
    return turn;
  }
  for (const RunStep &step : forecast.responses.front().steps)
    turn.steps.push_back(step.facts);
  turn.stimulusAt = forecast.stimulus.established;
  turn.number += turn.stimulusAt;
  turn.target = forecast.responses.front().target();
  return turn;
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
  incident.location =
      blame.forStep(turn.facts(), turn.target.empty() ? nullptr : turn.target.data());
  if (answer.isWhole() && !forecast.responses.empty() && !forecast.breaksAssumption())
    addComparison(turn, incident);

  if (reaction == Reaction::Wrong) {
    incident.errors = connection.takeErrors();
    return;
  }
  incident.symptom.reset();
  if (reaction == Reaction::Allowed)
    incident.remark = "the model allows this too";
  else if (forecast.breaksAssumption())
    incident.remark =
        "this was not sent, since the program's choices may have made it break an assumption";
  else if (forecast.isPartial || forecast.responses.empty())
    incident.remark = "the model has too many possibilities here, or goes wrong itself";
  else
    incident.remark = "on the real clock, a timer may have fired before the model expects it";
}

void Tester::addComparison(const Turn &turn, Incident &incident) {
  constexpr size_t MaxAlternatives = 8;
  auto expect = [&](std::string text) {
    if (incident.expected.size() < MaxAlternatives && !llvm::is_contained(incident.expected, text))
      incident.expected.push_back(std::move(text));
  };
  Messages outputs = opaque.withoutTokens(
      vocabulary.normalise(opaque.withReferences(EventKind::Output, answer.outputs)));
  FactList mentioned(turn.facts());
  llvm::append_range(mentioned, observed.value_or(FactList()));
  incident.remark = opaque.legendFor(mentioned);
  if (brokenQuietMs) {
    incident.symptom = Symptom::EarlyOutput;
    expect(fmt::format("nothing in the first {} ms", *brokenQuietMs));
    incident.observed = outputs.empty() ? statesText(*answer.states) : replyText(outputs);
    return;
  }
  bool aboutStates = answer.states && llvm::any_of(forecast.responses, [&](const Response &each) {
                       return hasOutputs(each.reply);
                     });
  incident.symptom = aboutStates ? Symptom::WrongState : Symptom::WrongOutput;
  if (Location culprit = aboutStates ? blameStates(turn) : blameOutputs(turn, outputs))
    incident.location = culprit;
  auto describe = [&](const Messages &reply, const StateNames &states) {
    if (!aboutStates)
      return replyText(reply);
    return (reply.empty() ? "" : replyText(reply) + ", ") + statesText(states);
  };
  auto allow = [&](Facts reply, const PackedConfig &target) {
    expect(describe(vocabulary.messages(reply, FactKind::Output),
                    system.inspector().stateNames(target.data())));
  };
  if (!forecast.hasOpenReplies)
    allow(turn.reply(), turn.target);
  for (const Response &response : forecast.responses)
    allow(response.reply, response.target());
  incident.observed = describe(outputs, answer.states.value_or(StateNames()));
}

/// That of the first expected output which is not the next at its port, or else of the last.
Location Tester::blameOutputs(const Turn &turn, Messages outputs) {
  Location culprit;
  for (Facts step : turn.steps) {
    std::vector<Location> places = blame.forOutputs(step);
    for (auto [expected, place] : llvm::zip(vocabulary.messages(step, FactKind::Output), places)) {
      culprit = place;
      auto next = std::ranges::find(outputs, expected.port, &Message::port);
      if (next == outputs.end() || next->name != expected.name ||
          !std::ranges::equal(expected.args, next->args, admits))
        return culprit;
      outputs.erase(next);
    }
  }
  return culprit;
}

Location Tester::blameStates(const Turn &turn) const {
  if (turn.target.empty())
    return {};
  StateNames names = system.inspector().stateNames(turn.target.data());
  std::vector<Location> places = blame.forStates(turn.steps.back(), turn.target.data());
  for (auto [name, place] : llvm::zip(names, places))
    if (names.size() == places.size() && !llvm::is_contained(*answer.states, name))
      return place;
  return {};
}

} // namespace ambit
