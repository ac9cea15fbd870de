#include "Suite/Replay.h"

#include "Observe/History.h"
#include "Observe/Judge.h"
#include "Observe/Reply.h"
#include "Semantics/Machine.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

using Problem = Replay::Problem;

/// Another state of the same name makes a qualifier necessary, but changes nothing else.
bool namesSameState(llvm::StringRef a, llvm::StringRef b) {
  return a == b || (a.consume_back(b) && a.ends_with(".")) ||
         (b.consume_back(a) && b.ends_with("."));
}

bool nameSameStates(const StateNames &a, const StateNames &b) {
  auto isAmong = [](const StateNames &names) {
    return [&](const std::string &name) {
      return llvm::any_of(names, [&](auto &each) { return namesSameState(each, name); });
    };
  };
  return a == b || (llvm::all_of(a, isAmong(b)) && llvm::all_of(b, isAmong(a)));
}

class Replayer {
public:
  Replayer(TransitionSystem &system, const Vocabulary &vocabulary, Choices &guesses)
      : model(system.model()), vocabulary(vocabulary), guesses(guesses), judge(system),
        history(system.words()) {}

  Replay run(const Test &test) {
    advance(judge.step({}, Stimulus::reset()), test.start);
    for (const TestStep &step : test.steps) {
      if (failure)
        break;
      ++number;
      std::optional<TestStep> passive = asPassiveStep(step);
      take(passive ? *passive : step);
    }
    if (!failure && test.at(test.steps.size()).states.empty())
      if (std::optional<Forecast> rest = judge.finishReply(history.knowledge()))
        history.advance(*rest);
    Run run = history.run();
    for (size_t step = 1; step < run.size() && step <= test.steps.size(); ++step) {
      FactList given;
      for (const NamedValue &setting : test.at(step).set)
        vocabulary.encodeSensor(setting, given);
      if (!given.empty())
        run.addSensors(step, given);
    }
    return {std::move(run), failure};
  }

private:
  void fail(Problem problem, Location location, std::string message) {
    failure = {problem, number, location, std::move(message)};
  }

  /// A name that someone wrote may be an output or a condition as well as an input.
  std::optional<TestStep> asPassiveStep(const TestStep &written) const {
    if (written.input.size() != 1 || written.expectsOutput || !allowsPassiveSteps(model) ||
        vocabulary.find(EventKind::Input, written.input[0]))
      return std::nullopt;
    TestStep step = written;
    if (vocabulary.find(EventKind::Condition, step.input[0])) {
      step.precondition = std::exchange(step.input, {})[0].name;
    } else if (vocabulary.find(EventKind::Output, step.input[0])) {
      step.output = std::exchange(step.input, {});
      step.expectsOutput = true;
    }
    return step;
  }

  std::optional<Vocabulary::Misfit> encode(const TestStep &step, FactList &stimulus) {
    for (const NamedValue &setting : step.set)
      if (auto misfit = vocabulary.encodeSensor(setting, sensors))
        return misfit;
    if (step.input.size() > 1 && !allowsSimultaneousInputs(model))
      return Vocabulary::Misfit{
          "only a synchronous statechart, or a system with processes, takes simultaneous inputs"};
    if (step.waitMs && !step.input.empty())
      return Vocabulary::Misfit{"a step is either an input or a wait"};
    if (auto misfit = vocabulary.encodeInputs(step.input, stimulus))
      return misfit;
    if (step.waitMs)
      stimulus.push_back({FactKind::Wait, 0, *step.waitMs});
    if (stimulus.empty() && !step.precondition.empty() && allowsPassiveSteps(model)) {
      EventId condition = vocabulary.find(EventKind::Condition, {step.precondition});
      if (!condition)
        return vocabulary.unknown(EventKind::Condition, {step.precondition});
      stimulus.push_back({FactKind::Condition, condition.index});
    }
    llvm::append_range(stimulus, sensors);
    return std::nullopt;
  }

  void take(const TestStep &step) {
    const Knowledge &known = history.knowledge();
    FactList facts;
    if (auto misfit = encode(step, facts))
      return fail(Problem::Misfit, step.location, misfit->message);
    if (step.waitsForDeadline)
      facts.front().value =
          judge.system.timing().nextDeadline(known.configs().front().data()).value_or(0);
    // A test that names no states may have left out the steps of the last reply.
    advance(step.states.empty() ? judge.stepWhenReady(known, Stimulus::of(facts))
                                : judge.step(known, Stimulus::of(facts)),
            step);
  }

  bool hasOutputs(const TestStep &expected, const std::optional<FactList> &reply,
                  const Response &response) const {
    return !expected.expectsOutput || (reply && mayBeSameReply(model, response.reply, *reply));
  }

  bool hasStates(const TestStep &expected, const Response &response) const {
    return expected.states.empty() ||
           nameSameStates(judge.system.inspector().stateNames(response.target().data()),
                          expected.states);
  }

  FactList guessReply(const Forecast &forecast) {
    std::vector<FactList> replies;
    for (const Response &response : forecast.responses)
      if (FactList reply = outputsOf(response.steps.back().facts);
          !llvm::is_contained(replies, reply))
        replies.push_back(std::move(reply));
    return replies[guesses.choose(replies.size())];
  }

  /// A test does not say at which `any` it made a choice, so every response gets its values. Where
  /// responses share an `any`, a response that fits the test decides.
  FactList picksFor(const TestStep &expected, const Forecast &forecast) const {
    FactList picks;
    for (bool mustFit : {true, false})
      for (const Response &response : forecast.responses) {
        auto own = llvm::to_vector(factsOf(response.steps.back().facts, FactKind::Picked));
        if (mustFit && (own.size() != expected.picks.size() || !hasStates(expected, response)))
          continue;
        for (auto [pick, value] : llvm::zip(own, expected.picks))
          pick.value = value;
        picks = withPicks(picks, own);
      }
    return picks;
  }

  /// Asks again with the wide choices that the test was made for. Their values may lead to further
  /// choices, so that can take several rounds.
  void preferPicks(const TestStep &expected, Forecast &forecast) {
    constexpr unsigned MaxRounds = 4;
    for (unsigned round = 0; round < MaxRounds && !expected.picks.empty() && forecast.isInferred;
         ++round) {
      FactList picks = picksFor(expected, forecast);
      Stimulus stimulus = forecast.stimulus;
      llvm::erase_if(stimulus.facts,
                     [](const Fact &fact) { return fact.kind == FactKind::Picked; });
      stimulus.facts = llvm::to_vector(withPicks(stimulus.facts, picks));
      if (stimulus.facts == forecast.stimulus.facts)
        return;
      forecast = judge.step(history.knowledge(), std::move(stimulus));
    }
  }

  /// Goes on from the responses that agree with `expected`.
  void advance(Forecast forecast, const TestStep &expected) {
    preferPicks(expected, forecast);
    std::optional<FactList> reply = vocabulary.encodeOutputs(expected.output);
    auto disagrees = [&](const Response &response) {
      return !hasOutputs(expected, reply, response) || !hasStates(expected, response);
    };
    // A test that expects nothing goes on with some values that the model could choose.
    if (!expected.expectsOutput && forecast.hasOpenReplies)
      reply = guessReply(forecast);
    if (!reply || !judge.settle(history.knowledge(), *reply, forecast))
      reply.reset();
    if (!forecast.discardUnlessAll(disagrees))
      return explain(forecast, expected, reply);

    // A run that ignores a stimulus where the test does not say so, or the reverse, is a last
    // resort.
    auto rank = [&](const Response &response) {
      return std::pair(response.origin >= favoured,
                       hasFact(response.steps.back().facts, FactKind::Ignored) != expected.ignored);
    };
    auto &responses = forecast.responses;
    std::set<PackedConfig> best;
    if (responses.size() > 1) {
      llvm::stable_sort(responses, [&](auto &a, auto &b) { return rank(a) < rank(b); });
      for (const Response &response : responses)
        if (rank(response) == rank(responses.front()) && !rank(response).second)
          best.insert(response.target());
    }
    if (responses.size() > 1 &&
        (expected.choice != 0 || (expected.expectsOutput && responses.front().origin == 0)))
      if (auto choices = forecast.choices(); expected.choice < choices.size())
        forecast.moveToFront(choices[expected.choice]);
    if (!expected.branches.empty())
      forecast.preferBranches(expected.branches);
    favoured = std::max<size_t>(best.size(), 1);
    history.advance(forecast);
  }

  /// Says why no response agrees with `expected`.
  void explain(const Forecast &forecast, const TestStep &expected,
               const std::optional<FactList> &reply) {
    if (!forecast.failures.empty()) {
      const Fault &fault = *forecast.failures.back().fault;
      return fail(fault.kind == FaultKind::Error        ? Problem::Error
                  : fault.kind == FaultKind::Assumption ? Problem::Mismatch
                                                        : Problem::Limit,
                  fault.location, fault.message);
    }
    if (forecast.responses.empty())
      return fail(Problem::Mismatch, expected.location, "the model has no such step");
    const Response &last = forecast.responses.back();
    if (hasOutputs(expected, reply, last))
      return fail(
          Problem::Mismatch, expected.location,
          fmt::format("it expects the states {}, but the model is in {}",
                      llvm::join(expected.states, ", "),
                      llvm::join(judge.system.inspector().stateNames(last.target().data()), ", ")));
    auto orNothing = [](const Messages &messages) {
      return messages.empty() ? "nothing" : text(messages);
    };
    fail(Problem::Mismatch, expected.location,
         fmt::format("it expects {}, but the model outputs {}",
                     orNothing(vocabulary.normalise(expected.output)),
                     orNothing(vocabulary.messages(last.reply, FactKind::Output))));
  }

  const Model &model;
  const Vocabulary &vocabulary;
  Choices &guesses;
  Judge judge;
  History history;
  /// How many of the first configurations are no last resort.
  size_t favoured = 1;
  FactList sensors;
  size_t number = 0;
  std::optional<Replay::Failure> failure;
};

} // namespace

Replay replay(TransitionSystem &system, const Vocabulary &vocabulary, const Test &test) {
  // A later step may need another reply than the first, to keep an assumption.
  constexpr unsigned MaxGuesses = 64;
  Choices guesses;
  Replay first = Replayer(system, vocabulary, guesses).run(test);
  for (unsigned count = 0; first.failure && count < MaxGuesses && guesses.advance(); ++count)
    if (Replay other = Replayer(system, vocabulary, guesses).run(test); !other.failure)
      return other;
  return first;
}

} // namespace ambit
