#include "Suite/TestBuilder.h"

#include "Observe/Reply.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

constexpr size_t MaxListedReplies = 64;

SystemOptions withoutProbes(SystemOptions options) {
  options.probes = {};
  // A test must not lose alternatives because the search for it ran out of time.
  options.budget = nullptr;
  options.onlyResponds = true;
  return options;
}

template <typename T>
void addOnce(std::vector<T> &items, T item) {
  if (!llvm::is_contained(items, item))
    items.push_back(std::move(item));
}

/// If there are more than `most` beside the expected one, those with the same events become one,
/// which leaves unchecked the arguments that they differ in.
std::vector<FactList> repliesOf(const Forecast &forecast, size_t most) {
  llvm::SetVector<FactList, std::vector<FactList>, std::set<FactList>> replies;
  for (const Response &response : forecast.responses)
    replies.insert({response.reply.begin(), response.reply.end()});
  if (replies.size() <= most + 1)
    return replies.takeVector();
  std::vector<FactList> merged;
  std::map<FactList, size_t> byEvents;
  for (const FactList &reply : replies) {
    auto events = factsOf(reply, FactKind::Output);
    auto [entry, isNew] = byEvents.try_emplace({events.begin(), events.end()}, merged.size());
    if (isNew)
      merged.push_back(reply);
    for (auto [common, own] : llvm::zip(merged[entry->second], reply))
      common.value = common == own ? own.value : Unchecked;
  }
  return merged;
}

} // namespace

TestBuilder::TestBuilder(const Model &model, SystemOptions options, const Sources &sources)
    : model(model), sources(sources),
      responder(makeSystem(model, withoutProbes(std::move(options)))), judge(*responder),
      blame(*responder), exercises(model), vocabulary(model),
      hasOutputs(llvm::any_of(model.events, [](auto &e) { return e.kind == EventKind::Output; })),
      determinism(responder->determinism()),
      hasSensors(
          llvm::any_of(model.variables, [](auto &v) { return v.storage == Storage::Sensor; })),
      loneInputs(model.events.size()) {
  for (const Transition &transition : model.transitions) {
    hasTaggedTransitions |= !transition.notes->requirements.empty();
    transitionLines.add(sources.line(transition.location));
  }
}

void TestBuilder::describeMessages(Facts facts, bool isStart, TestStep &step) const {
  step.input = vocabulary.messages(facts, FactKind::Input);
  step.output = vocabulary.messages(facts, FactKind::Output);
  if (hasFact(facts, FactKind::Wait))
    step.waitMs = waitOf(facts);
  for (const Fact &condition : factsOf(facts, FactKind::Condition))
    step.precondition = model[condition.event()].name;
  step.passive = !isStart && isPassive(system(), facts);
}

[[gnu::always_inline]] inline void TestBuilder::prefetch(const Run &run, size_t position) const {
  constexpr size_t Ahead = 6, MostFacts = 4;
  if (position + Ahead >= run.size())
    return;
  for (const Fact &fact : run.factsInOrder(position + Ahead).take_front(MostFacts))
    if (fact.kind == FactKind::Fired) {
      __builtin_prefetch(&transitionLines[fact.transition()]);
    } else if (fact.kind == FactKind::Entered) {
      __builtin_prefetch(&model[fact.state()].name);
      __builtin_prefetch(&model[fact.state()].kind);
    }
}

void TestBuilder::describeStep(const Run &run, size_t position, TestStep &step) {
  prefetch(run, position);
  Facts facts = run.facts(position);
  describeMessages(facts, position == 0, step);
  step.states = system().inspector().stateNames(run.target(position));
  step.ignored = hasFact(facts, FactKind::Ignored);
  if (std::vector<int64_t> branches = branchesOf(facts);
      llvm::any_of(branches, [](int64_t branch) { return branch != 0; }))
    step.branches = std::move(branches);
  for (const Fact &pick : factsOf(stimulusOf(facts), FactKind::Picked))
    step.picks.push_back(pick.value);
  addLines(facts, run.target(position), step);
}

void TestBuilder::addLines(Facts facts, Config target, TestStep &step) {
  auto fired = factsOf(facts, FactKind::Fired);
  step.line = fired.empty() ? sources.line(blame.forStep(facts, target))
                            : transitionLines[fired.begin()->transition()];
  if (step.ignored || llvm::hasSingleElement(fired))
    return;
  auto linesOf = [&](llvm::ArrayRef<Location> places, size_t count) {
    std::vector<unsigned> lines;
    for (Location place : places)
      lines.push_back(place ? sources.line(place) : step.line);
    bool saysMore = lines.size() == count && llvm::count(lines, step.line) != std::ssize(lines);
    return saysMore ? lines : std::vector<unsigned>();
  };
  step.outputLines = linesOf(blame.forOutputs(facts), step.output.size());
  step.stateLines = linesOf(blame.forStates(facts, target), step.states.size());
}

void TestBuilder::forEachTurn(const Run &run, const std::set<size_t> &undone,
                              llvm::function_ref<bool(const Turn &, TurnSteps)> visit) {
  progress = {};
  lastVariables.clear();
  std::vector<TestStep> steps;
  for (size_t position = 0; position < run.size(); steps.clear()) {
    Turn turn = turnFrom(system(), run, position);
    for (; position < turn.end(); ++position)
      describeStep(run, position, steps.emplace_back());
    std::unique_ptr<Progress> before =
        undone.contains(turn.number) ? std::make_unique<Progress>(progress) : nullptr;
    if (determinism != Determinism::OneTransition)
      addExpectations(turn, position == run.size(), steps);
    if (before)
      progress = std::move(*before);
    if (!visit(turn, steps))
      return;
  }
}

std::vector<std::string> TestBuilder::requirementsOf(const Run &run) {
  std::set<std::string_view> tags;
  for (size_t position = 0; position < run.size() && hasTaggedTransitions; ++position)
    for (const Fact &fired : factsOf(run.factsInOrder(position), FactKind::Fired))
      for (const std::string &tag : model[fired.transition()].notes->requirements)
        tags.insert(tag);
  for (const Exercise &exercise : exercises.find(run))
    for (const std::string &tag : exercise.requirements(model))
      tags.insert(tag);
  return {tags.begin(), tags.end()};
}

Test TestBuilder::build(const Run &run, const std::set<size_t> &undone) {
  Test test{.requirements = requirementsOf(run)};
  test.steps.resize(run.length());
  forEachTurn(run, undone, [&](const Turn &turn, TurnSteps steps) {
    for (auto [offset, step] : llvm::enumerate(steps))
      test.at(turn.begin() + offset) = std::move(step);
    return true;
  });
  return test;
}

Test TestBuilder::outline(const Run &run) {
  Test test{.requirements = requirementsOf(run)};
  forEachTurn(run, {}, [&](const Turn &, TurnSteps steps) {
    test.start = std::move(steps.front());
    return false;
  });
  return test;
}

void TestBuilder::forEachStep(const Run &run, StepVisitor visit) {
  forEachTurn(run, {}, [&](const Turn &turn, TurnSteps steps) {
    for (const TestStep &step : steps.drop_front(turn.number == 0 ? 1 : 0))
      visit(step);
    return true;
  });
}

std::string TestBuilder::stimuliOf(const Run &run) {
  std::string stimuli;
  // Which sensors a step sets depends on what else the model allows.
  if (hasSensors) {
    forEachStep(run, [&](const TestStep &step) { (stimuli += stimulusText(step)) += ' '; });
    return stimuli;
  }
  for (size_t position = 1; position < run.size(); ++position) {
    Facts facts = run.factsInOrder(position), stimulus = stimulusOf(facts);
    bool isLoneInput = stimulus.size() == 1 && stimulus.front().kind == FactKind::Input;
    std::string other, &text = isLoneInput ? loneInputs[stimulus.front().event()] : other;
    if (text.empty()) {
      TestStep step;
      describeMessages(facts, /*isStart=*/false, step);
      text = stimulusText(step);
    }
    (stimuli += text) += ' ';
  }
  return stimuli;
}

/// Sensors that this step of the run does not read keep their values, for other runs that do.
Stimulus TestBuilder::stimulusFor(const Turn &turn) {
  Stimulus stimulus = turn.stimulus();
  if (!progress.sensors.empty())
    stimulus.facts = Stimulus::of(withSensors(stimulus.facts, progress.sensors)).facts;
  progress.sensors.clear();
  llvm::append_range(progress.sensors, factsOf(stimulus.facts, FactKind::Sensor));
  return stimulus;
}

void TestBuilder::addExpectations(const Turn &turn, bool endsTest, TurnSteps steps) {
  if (TestStep &first = steps[turn.stimulusAt]; first.waitMs)
    first.quietMs = quietTime(*first.waitMs);
  if (determinism == Determinism::Unknown) {
    addAlternatives(turn, endsTest, steps);
  } else {
    // The run is all that the model allows, so the judge has nothing to add.
    progress.byOutputs = {};
    progress.byOutputs.add(ConfigSet{turn.target});
  }
  addVariables(turn.target, steps.back());
}

void TestBuilder::addAlternatives(const Turn &turn, bool endsTest, TurnSteps steps) {
  TestStep &first = steps[turn.stimulusAt], &last = steps.back();
  FactList expected = turn.reply();
  auto dropUnexpected = [&](const Knowledge &known, Forecast &forecast) {
    judge.settle(known, expected, forecast);
    llvm::erase_if(forecast.responses, [&](const Response &response) {
      return !mayBeSameReply(model, response.reply, expected);
    });
  };

  Forecast forecast = judge.respond(progress.byOutputs, stimulusFor(turn));
  // A tester who sees the states knows more, so nothing else can be read for that one.
  auto read = forecast.sensorsRead();
  bool knowTheSame = progress.byStates == progress.byOutputs;
  addReplies(forecast, expected, endsTest, last.alternatives);
  last.alternatives.anything |= forecast.isPartial;
  dropUnexpected(progress.byOutputs, forecast);
  progress.byOutputs.advance(forecast);

  if (!knowTheSame) {
    forecast = judge.respond(progress.byStates, std::move(forecast.stimulus));
    last.alternatives.anything |= forecast.isPartial;
    dropUnexpected(progress.byStates, forecast);
  }
  addOtherStates(forecast, turn, last);
  addChoice(forecast, turn, first);
  progress.byStates.advance(forecast);
  if (!hasOutputs)
    progress.byOutputs = progress.byStates;

  if (turn.number != 0)
    addSensors({read.begin(), read.end()}, turn.facts(), first);
}

void TestBuilder::addReplies(const Forecast &forecast, Facts expected, bool endsTest,
                             Alternatives &alternatives) const {
  if (llvm::all_of(forecast.responses,
                   [&](const Response &each) { return Facts(each.reply) == expected; }))
    return;
  for (const FactList &reply : repliesOf(forecast, MaxListedReplies)) {
    if (Facts(reply) == expected)
      continue;
    bool continues = endsTest && judge.mayContinue(expected, reply);
    auto &list = continues ? alternatives.continuations : alternatives.replies;
    if (list.size() == MaxListedReplies)
      alternatives.anything = true;
    else
      addOnce(list, vocabulary.messages(reply, FactKind::Output));
  }
}

void TestBuilder::addOtherStates(Forecast &forecast, const Turn &turn, TestStep &last) const {
  llvm::erase_if(forecast.responses, [&](const Response &response) {
    if (response.target() == turn.target)
      return false;
    StateNames states = system().inspector().stateNames(response.target().data());
    if (states == last.states)
      return false;
    addOnce(last.alternatives.states, std::move(states));
    return true;
  });
}

void TestBuilder::addChoice(Forecast &forecast, const Turn &turn, TestStep &step) const {
  if (forecast.responses.size() < 2 || turn.steps.size() != 1)
    return;
  // The run's configurations may also hold the state of a tester, which this system leaves out.
  auto likeness = [&](size_t position) {
    const Response &response = forecast.responses[position];
    return std::tuple(
        decisionsOf(response.steps.front().facts) == decisionsOf(turn.facts()),
        response.target() == turn.target ||
            system().modules().differOnlyInTester(response.target().data(), turn.target.data()));
  };
  auto choices = forecast.choices();
  auto *own =
      choices.size() == 1 ? choices.begin() : std::ranges::max_element(choices, {}, likeness);
  if (own == choices.end())
    return;
  step.choice = own - choices.begin();
  forecast.moveToFront(*own);
}

int64_t TestBuilder::quietTime(int64_t wait) const {
  std::optional<Judge::Deadline> deadline = judge.nextDeadline(progress.byOutputs);
  return deadline && deadline->quiet < wait && !progress.byOutputs.isPartial() ? deadline->quiet
                                                                               : 0;
}

void TestBuilder::addSensors(std::set<VariableId> read, Facts facts, TestStep &step) {
  bool mayReadAny =
      step.alternatives.anything || progress.byOutputs.isPartial() || progress.byStates.isPartial();
  for (const Fact &sensor : factsOf(mayReadAny ? Facts(progress.sensors) : facts, FactKind::Sensor))
    read.insert(sensor.variable());
  std::vector<std::string> prose;
  for (VariableId id : read) {
    const NamedValue &setting = step.set.emplace_back(vocabulary.setting(id, progress.sensors));
    if (model[id].isProse)
      prose.push_back(setting.value.number ? setting.name : "not: " + setting.name);
  }
  if (!prose.empty())
    step.precondition = llvm::join(prose, "; ");
}

void TestBuilder::addVariables(const PackedConfig &config, TestStep &step) {
  const Knowledge &known = progress.byOutputs;
  if (known.isPartial())
    return;
  std::vector<VariableValue> values = system().inspector().variables(config.data());
  std::set<std::string> uncertain;
  std::vector<PackedConfig> rivals;
  for (size_t at = 0; at < known.configs().size() && !values.empty(); ++at) {
    if (known.configs().size() > 1 || !known[at].open.empty())
      rivals.push_back(known[at].config);
    if (!known[at].open.empty())
      rivals.push_back(known[at].anotherMember());
  }
  for (const PackedConfig &possible : rivals) {
    std::vector<VariableValue> others = system().inspector().variables(possible.data());
    for (const VariableValue &value : values)
      if (const VariableValue *other = findNamed(others, value.name);
          !other || value.scalars != other->scalars)
        uncertain.insert(value.name);
  }
  for (const VariableValue &value : values) {
    std::vector<int64_t> &last = lastVariables[value.name];
    if (uncertain.contains(value.name)) {
      last.clear();
    } else if (step.ignored || listsAllVariables || last != value.scalars) {
      llvm::ArrayRef<int64_t> rest = last = value.scalars;
      step.variables.push_back({value.name, vocabulary.decode(value.type, rest)});
    }
  }
}

} // namespace ambit
