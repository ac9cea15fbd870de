#include "Suite/Replay.h"

#include "Suite/Belief.h"
#include "Suite/Exchange.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

using Problem = Replay::Problem;

/// More candidates than this are not followed.
constexpr size_t MaxCandidates = 4096;

class Replayer {
public:
  Replayer(TransitionSystem &system, const Vocabulary &vocabulary)
      : system(system), labels(system.labels()), vocabulary(vocabulary), steps(system.words()) {}

  Replay run(const Test &test) {
    system.start(steps);
    origins.assign(steps.size(), SIZE_MAX);
    advance(test.start);
    for (const TestStep &step : test.steps) {
      if (failure)
        break;
      ++number;
      take(step);
    }
    if (!failure && system.hasOutputSteps() &&
        (test.steps.empty() ? test.start : test.steps.back()).states.empty())
      finishReply();
    Run run = trace();
    for (size_t step = 1; step < run.size() && step <= test.steps.size(); ++step) {
      FactList given;
      for (const NamedValue &setting : test.steps[step - 1].set)
        vocabulary.encodeSensor(setting, given);
      run.addSensors(step, given);
    }
    return {std::move(run), failure};
  }

private:
  struct Visit {
    LabelId label;
    PackedConfig config;
    size_t previous;
  };

  void fail(Problem problem, Location location, std::string message) {
    failure = {problem, number, location, std::move(message)};
  }

  /// An LTS's written labels may be outputs or conditions as well as inputs.
  TestStep interpret(TestStep step) const {
    if (step.input.size() == 1 && !step.expectsOutput && system.model().notation == Notation::Lts &&
        !vocabulary.find(EventKind::Input, step.input[0])) {
      if (vocabulary.find(EventKind::Condition, step.input[0])) {
        step.precondition = std::exchange(step.input, {})[0].name;
      } else if (vocabulary.find(EventKind::Output, step.input[0])) {
        step.output = std::exchange(step.input, {});
        step.expectsOutput = true;
      }
    }
    for (Message &output : step.output)
      output = vocabulary.normalise(output);
    return step;
  }

  std::optional<Vocabulary::Misfit> encode(const TestStep &step, FactList &stimulus) {
    for (const NamedValue &setting : step.set)
      if (auto misfit = vocabulary.encodeSensor(setting, sensors))
        return misfit;
    if (step.input.size() > 1 && !system.takesInputSets())
      return Vocabulary::Misfit{
          "only a synchronous statechart, or a system with processes, takes simultaneous inputs"};
    if (step.waitMs && !step.input.empty())
      return Vocabulary::Misfit{"a step is either an input or a wait"};
    // A set of inputs has one order, that of their declarations.
    std::map<EventId, const Message *> inputs;
    for (const Message &input : step.input)
      if (!inputs.emplace(vocabulary.find(EventKind::Input, input), &input).second &&
          vocabulary.find(EventKind::Input, input))
        return Vocabulary::Misfit{fmt::format("'{}' is given twice in one step", input.name)};
    for (auto [event, input] : inputs)
      if (auto misfit = vocabulary.encodeInput(*input, stimulus))
        return misfit;
    if (step.waitMs)
      stimulus.push_back({FactKind::Wait, 0, *step.waitMs});
    if (system.model().notation == Notation::Lts && stimulus.empty() &&
        !step.precondition.empty()) {
      EventId condition = vocabulary.find(EventKind::Condition, {step.precondition});
      if (!condition)
        return vocabulary.unknown(EventKind::Condition, {step.precondition});
      stimulus.push_back({FactKind::Condition, condition.index});
    }
    llvm::append_range(stimulus, sensors);
    return std::nullopt;
  }

  void take(const TestStep &written) {
    TestStep step = interpret(written);
    FactList stimulus;
    if (auto misfit = encode(step, stimulus))
      return fail(Problem::Misfit, step.location, misfit->message);
    if (step.waitsForDeadline)
      stimulus.front().value = system.nextDeadline(visits[frontier].config.data()).value_or(0);
    bool isSketch = system.hasOutputSteps() && step.states.empty() && !stimulus.empty();
    for (bool tried = false;; tried = true) {
      stepFrontier(stimulus);
      if (!isSketch || tried || fires())
        break;
      addOutputSteps();
    }
    if (isSketch && !fires()) {
      // The input is ignored once the reply to the one before is over.
      finishReply();
      stepFrontier(stimulus);
    }
    advance(step);
  }

  void stepFrontier(Facts stimulus) {
    steps.clear();
    origins.clear();
    for (size_t at = frontier; at < visits.size(); ++at) {
      system.step(visits[at].config.data(), stimulus, steps);
      origins.resize(steps.size(), at);
    }
  }

  bool fires() const {
    for (size_t step = 0; step < steps.size(); ++step)
      if (!labels.isIgnored(steps.label(step)))
        return true;
    return false;
  }

  /// Adds to the frontier all that output steps lead to.
  void addOutputSteps() {
    std::set<PackedConfig> seen;
    for (size_t at = frontier; at < visits.size(); ++at)
      seen.insert(visits[at].config);
    for (size_t at = frontier; at < visits.size() && seen.size() < MaxCandidates; ++at) {
      steps.clear();
      system.step(visits[at].config.data(), {}, steps);
      for (size_t step = 0; step < steps.size(); ++step)
        if (seen.emplace(steps.targetWords(step)).second)
          visits.push_back({steps.label(step), PackedConfig(steps.targetWords(step)), at});
    }
  }

  /// Follows the first output step for as long as the model cannot take an input instead.
  void finishReply() {
    visits.resize(frontier + 1);
    for (std::set<PackedConfig> seen; seen.insert(visits.back().config).second;) {
      steps.clear();
      system.successors(visits.back().config.data(), steps);
      std::optional<size_t> output;
      for (size_t step = steps.size(); step-- > 0;) {
        Facts facts = labels[steps.label(step)];
        if (facts.front().kind == FactKind::Input && labels.isArc(steps.label(step)))
          return;
        if (stimulusOf(facts).empty())
          output = step;
      }
      if (!output)
        return;
      visits.push_back({steps.label(*output), PackedConfig(steps.targetWords(*output)), frontier});
      frontier = visits.size() - 1;
    }
  }

  /// Why an outcome is not what the step expects, if it is not.
  std::optional<std::string> objection(const TestStep &expected, size_t step) const {
    Messages output = vocabulary.messages(labels[steps.label(step)], FactKind::Output);
    auto orNothing = [](const Messages &messages) {
      return messages.empty() ? "nothing" : text(messages);
    };
    if (expected.expectsOutput && !matches(expected.output, output))
      return fmt::format("it expects {}, but the model outputs {}", orNothing(expected.output),
                         orNothing(output));
    if (expected.states.empty())
      return std::nullopt;
    StateNames states = system.stateNames(steps.target(step));
    if (states == expected.states)
      return std::nullopt;
    // Another state of the same name makes a qualifier necessary, but changes nothing else.
    auto sameState = [](llvm::StringRef a, llvm::StringRef b) {
      return a == b || (a.consume_back(b) && a.ends_with(".")) ||
             (b.consume_back(a) && b.ends_with("."));
    };
    auto isAmong = [&](const StateNames &names) {
      return [&](const std::string &name) {
        return llvm::any_of(names, [&](auto &each) { return sameState(each, name); });
      };
    };
    if (llvm::all_of(states, isAmong(expected.states)) &&
        llvm::all_of(expected.states, isAmong(states)))
      return std::nullopt;
    return fmt::format("it expects the states {}, but the model is in {}",
                       llvm::join(expected.states, ", "), llvm::join(states, ", "));
  }

  /// Makes the outcomes in `steps` that agree with `expected` the new frontier.
  void advance(const TestStep &expected) {
    size_t end = visits.size();
    std::set<PackedConfig> seen;
    const Fault *fault = nullptr;
    std::string lastObjection = "the model has no such step";
    // Outcomes in which something fires come first.
    for (bool ignored : {false, true})
      for (size_t at = 0; at < steps.size() && seen.size() < MaxCandidates; ++at) {
        if (labels.isIgnored(steps.label(at)) != ignored)
          continue;
        if (labels.fault(steps.label(at)))
          fault = labels.fault(steps.label(at));
        else if (auto objected = objection(expected, at))
          lastObjection = *objected;
        else if ((!ignored || seen.empty()) && seen.emplace(steps.targetWords(at)).second)
          visits.push_back({steps.label(at), PackedConfig(steps.targetWords(at)), origins[at]});
      }
    if (visits.size() > end)
      frontier = end;
    else if (fault)
      fail(fault->kind == FaultKind::Error ? Problem::Error : Problem::Limit, fault->location,
           fault->message);
    else
      fail(Problem::Mismatch, expected.location, lastObjection);
  }

  Run trace() const {
    std::vector<size_t> order;
    for (size_t at = frontier; at < visits.size(); at = visits[at].previous)
      order.push_back(at);
    Run run(system.words());
    for (size_t at : llvm::reverse(order))
      run.add(labels[visits[at].label], visits[at].config.data());
    return run;
  }

  TransitionSystem &system;
  const LabelTable &labels;
  const Vocabulary &vocabulary;
  Steps steps;
  /// For each of `steps`, the visit that it leaves.
  std::vector<size_t> origins;
  std::vector<Visit> visits;
  /// The visits from here on agree with the test so far.
  size_t frontier = 0;
  FactList sensors;
  size_t number = 0;
  std::optional<Replay::Failure> failure;
};

} // namespace

Replay replay(TransitionSystem &system, const Vocabulary &vocabulary, const Test &test) {
  return Replayer(system, vocabulary).run(test);
}

} // namespace ambit
