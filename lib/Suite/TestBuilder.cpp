#include "Suite/TestBuilder.h"

#include "Semantics/StepText.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

constexpr size_t MaxListedReplies = 64;
constexpr size_t TitleSteps = 6;

SystemOptions withoutProbes(SystemOptions options) {
  options.probes = {};
  // A test must not lose alternatives because the search for it ran out of time.
  options.budget = nullptr;
  options.onlyResponds = true;
  return options;
}

std::string titleOf(const Test &test) {
  std::vector<std::string> words;
  size_t stimuli = 0;
  for (const TestStep &step : test.steps) {
    if (step.passive || ++stimuli > TitleSteps)
      continue;
    std::vector<std::string> names;
    for (const Message &input : step.input)
      names.push_back(input.name);
    words.push_back(step.waitMs ? "wait" : names.empty() ? "step" : llvm::join(names, "+"));
  }
  if (stimuli > TitleSteps)
    words.push_back(fmt::format("and {} more", stimuli - TitleSteps));
  return words.empty() ? "start" : llvm::join(words, ", ");
}

template <typename T>
void addOnce(std::vector<T> &items, T item) {
  if (!llvm::is_contained(items, item))
    items.push_back(std::move(item));
}

/// Gives each test without an id one that follows from its stimuli and is unique in the suite.
void assignIds(std::vector<Test> &tests) {
  llvm::StringSet<> taken;
  for (const Test &test : tests)
    taken.insert(test.id);
  llvm::StringMap<unsigned> repeats;
  for (Test &test : tests) {
    if (!test.id.empty())
      continue;
    std::string stimuli;
    for (const TestStep &step : test.steps)
      stimuli += stimulusText(step) + " ";
    std::string hash = fmt::format("t_{:016x}", llvm::xxh3_64bits(stimuli));
    constexpr size_t ShortId = 8, LongId = 14;
    test.id = hash.substr(0, ShortId);
    if (taken.contains(test.id))
      test.id = hash.substr(0, LongId);
    // Tests of a nondeterministic model may differ only in what they expect.
    while (!taken.insert(test.id).second)
      test.id = fmt::format("{}_{}", hash.substr(0, LongId), ++repeats[hash] + 1);
  }
}

} // namespace

TestBuilder::TestBuilder(const Model &model, SystemOptions options, const Sources &sources)
    : model(model), sources(sources), system(makeSystem(model, withoutProbes(std::move(options)))),
      vocabulary(model),
      hasOutputs(llvm::any_of(model.events, [](auto &e) { return e.kind == EventKind::Output; })),
      byOutputs(*system), byStates(*system) {}

TestStep TestBuilder::describeStep(const Run &run, size_t position) const {
  Facts facts = run.facts(position);
  TestStep step{.input = vocabulary.messages(facts, FactKind::Input),
                .output = vocabulary.messages(facts, FactKind::Output),
                .states = system->stateNames(run.target(position)),
                .ignored = hasFact(facts, FactKind::Ignored)};
  if (hasFact(facts, FactKind::Wait))
    step.waitMs = waitOf(facts);
  for (const Fact &condition : factsOf(facts, FactKind::Condition))
    step.precondition = model[condition.event()].name;
  step.passive = position > 0 && step.input.empty() && !step.waitMs &&
                 (system->hasOutputSteps() || !step.precondition.empty());
  if (auto fired = factsOf(facts, FactKind::Fired); !fired.empty())
    step.line = sources.line(model[fired.begin()->transition()].location);
  else if (auto states = system->activeStates(run.target(position)); !states.empty())
    step.line = sources.line(model[states.front()].location);
  return step;
}

Test TestBuilder::build(const Run &run, const std::set<size_t> &undone) {
  Test test{.start = describeStep(run, 0)};
  test.steps.reserve(run.length());
  std::set<std::string_view> tags;
  std::vector<Span> spans = {{0, 0, 0}};
  for (size_t position = 0; position < run.size(); ++position) {
    for (const Fact &fired : factsOf(run.facts(position), FactKind::Fired))
      tags.insert(model[fired.transition()].requirements.begin(),
                  model[fired.transition()].requirements.end());
    if (position == 0)
      continue;
    const TestStep &step = test.steps.emplace_back(describeStep(run, position));
    if (!step.passive)
      spans.push_back({position, position, spans.back().last + 1});
    else if (!step.output.empty() || position == run.length())
      spans.back().last = position;
  }
  sensors.clear();
  lastVariables.clear();
  for (Span span : spans) {
    std::optional<std::tuple<Belief, Belief, FactList>> before;
    if (undone.contains(span.stimulus))
      before.emplace(byOutputs, byStates, sensors);
    addAlternatives(run, span, test);
    if (before)
      std::tie(byOutputs, byStates, sensors) = std::move(*before);
  }
  test.title = titleOf(test);
  test.requirements = {tags.begin(), tags.end()};
  return test;
}

void TestBuilder::addAlternatives(const Run &run, Span span, Test &test) {
  auto stepAt = [&](size_t position) -> TestStep & {
    return position == 0 ? test.start : test.steps[position - 1];
  };
  FactList expected;
  std::vector<EventId> conditions;
  for (size_t position = span.first; position <= span.last; ++position) {
    llvm::append_range(expected, outputsOf(run.facts(position)));
    for (const Fact &condition : factsOf(run.facts(position), FactKind::Condition)) {
      conditions.push_back(condition.event());
      if (position < span.stimulus)
        for (Belief *belief : {&byOutputs, &byStates})
          belief->establish(condition.event());
    }
  }

  // Sensors that this step of the run does not read keep their values, for other runs that do.
  FactList stimulus(stimulusOf(run.facts(span.stimulus)));
  std::erase_if(sensors, [&](const Fact &old) {
    return llvm::any_of(factsOf(stimulus, FactKind::Sensor),
                        [&](const Fact &fact) { return fact.id == old.id; });
  });
  llvm::append_range(stimulus, sensors);
  sensors.clear();
  llvm::append_range(sensors, factsOf(stimulus, FactKind::Sensor));
  if (TestStep &step = stepAt(span.stimulus); step.waitMs)
    step.quietMs = quietTime(*step.waitMs);

  auto respond = [&](Belief &belief) {
    return span.stimulus == 0 ? belief.reset(conditions) : belief.respond(stimulus, conditions);
  };
  auto isUnexpected = [&](const Belief::Response &response) {
    return !mayBeSameReply(model, response.outputs, expected);
  };
  TestStep &last = stepAt(span.last);
  if (hasOutputs) {
    std::vector<Belief::Response> responses = respond(byOutputs);
    addReplies(responses, expected, span.last == run.length(), last.alternatives);
    std::erase_if(responses, isUnexpected);
    last.alternatives.anything |= byOutputs.hasLostTrack();
    byOutputs.keep(responses);
  }
  std::vector<Belief::Response> responses = respond(byStates);
  std::erase_if(responses, [&](const Belief::Response &response) {
    if (isUnexpected(response))
      return true;
    if (areSame(response.target.data(), run.target(span.last), system->words()))
      return false;
    StateNames states = system->stateNames(response.target.data());
    if (states == last.states)
      return false;
    addOnce(last.alternatives.states, std::move(states));
    return true;
  });
  last.alternatives.anything |= byStates.hasLostTrack();
  byStates.keep(responses);
  if (span.stimulus != 0)
    addSensors(run.facts(span.stimulus), stepAt(span.stimulus));
  addVariables(run, span.last, last);
}

void TestBuilder::addReplies(llvm::ArrayRef<Belief::Response> responses, Facts expected,
                             bool endsTest, Alternatives &alternatives) const {
  for (const Belief::Response &response : responses) {
    Facts outputs = response.outputs;
    if (outputs == expected)
      continue;
    bool continues =
        endsTest && system->hasOutputSteps() && outputs.take_front(expected.size()) == expected;
    auto &list = continues ? alternatives.continuations : alternatives.replies;
    if (list.size() == MaxListedReplies)
      alternatives.anything = true;
    else
      addOnce(list, vocabulary.messages(outputs, FactKind::Output));
  }
}

int64_t TestBuilder::quietTime(int64_t wait) const {
  const Belief &belief = hasOutputs ? byOutputs : byStates;
  int64_t earliest = INT64_MAX;
  int64_t quiet = INT64_MAX;
  for (const PackedConfig &config : belief.configs())
    if (std::optional<int64_t> deadline = system->nextDeadline(config.data())) {
      earliest = std::min(earliest, *deadline);
      quiet = std::min(quiet, system->quietTime(config.data()));
    }
  return earliest > wait || belief.hasLostTrack() ? 0 : quiet;
}

void TestBuilder::addSensors(Facts facts, TestStep &step) {
  std::set<VariableId> read = byStates.sensorsRead();
  for (const Fact &sensor : factsOf(facts, FactKind::Sensor))
    read.insert(sensor.variable());
  read.insert(byOutputs.sensorsRead().begin(), byOutputs.sensorsRead().end());
  for (const Fact &sensor : sensors)
    if (step.alternatives.anything || byOutputs.hasLostTrack() || byStates.hasLostTrack())
      read.insert(sensor.variable());
  std::vector<std::string> prose;
  for (VariableId id : read) {
    const Variable &sensor = model[id];
    std::vector<int64_t> scalars;
    for (const Fact &fact : sensors)
      if (fact.variable() == id)
        scalars.push_back(fact.value);
    if (scalars.empty()) {
      std::vector<TypeId> types;
      appendScalarTypes(model, sensor.type, types);
      for (TypeId type : types)
        scalars.push_back(valuesOf(model, type).initial());
    }
    if (sensor.isProse)
      prose.push_back(scalars.front() ? sensor.name : "not: " + sensor.name);
    llvm::ArrayRef<int64_t> rest = scalars;
    step.set.push_back({sensor.name, vocabulary.decode(sensor.type, rest)});
  }
  if (!prose.empty())
    step.precondition = llvm::join(prose, "; ");
}

void TestBuilder::addVariables(const Run &run, size_t position, TestStep &step) {
  std::vector<VariableValue> values = system->variables(run.target(position));
  const Belief &belief = hasOutputs ? byOutputs : byStates;
  if (values.empty() || belief.hasLostTrack())
    return;
  std::set<std::string> uncertain;
  if (belief.configs().size() > 1)
    for (const PackedConfig &config : belief.configs()) {
      std::vector<VariableValue> others = system->variables(config.data());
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

Suite TestBuilder::build(llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids) {
  Suite suite{.model = model.name};
  if (model.location)
    suite.modelFile = llvm::sys::path::filename(sources.name(model.location.file));
  for (const Run &run : runs)
    suite.tests.push_back(build(run));
  for (auto [test, id] : llvm::zip(suite.tests, ids))
    test.id = id;
  assignIds(suite.tests);
  return suite;
}

} // namespace ambit
