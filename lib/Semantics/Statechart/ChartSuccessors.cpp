#include "Semantics/Statechart/ChartSuccessors.h"

#include "Semantics/Statechart/ListedArguments.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr int64_t MaxListedOpaqueValues = 16;
constexpr Work UnwatchedWork = secondsOfWork(0.001);
constexpr size_t MaxKeptFamilies = 1 << 18;

} // namespace

ChartSuccessors::ChartSuccessors(const TransitionSystem &system, ChartRunner &runner,
                                 InputIndex &inputs, LabelTable &labels, std::set<Gap> &gaps)
    : system(system), options(system.options()), runner(runner), machine(runner.machine),
      plan(runner.plan), inputs(inputs), labels(labels), gaps(gaps),
      collector(runner, labels, gaps), splitter(system.model(), options.budget, gaps),
      caseMerger(labels, options.probes, plan.configWords),
      valueMerger(labels, options.probes, plan.configWords), cache(plan.configWords),
      footprint(plan.configWords), isListed(findListedInputs(machine, plan)),
      inputFamilies(system.model().events.size()), signatures(inputs.signature().size()),
      outcomes(plan.configWords), valueArcs(plan.configWords), newArcs(plan.configWords),
      newTimerStarts(plan.configWords), timerStarts(plan.configWords),
      partialWaits(system.model(), options.timeStep), elapsed(plan.configWords) {}

StimulusKey ChartSuccessors::addStimulus(Facts facts) {
  Stimulus stimulus{stimulusOf(facts)};
  stimulus.needsArguments = !hasFact(facts, FactKind::InputArgument) &&
                            llvm::any_of(factsOf(facts, FactKind::Input), [&](const Fact &input) {
                              return !machine.layout.argumentSlots(input.event()).empty();
                            });
  if (hasFact(facts, FactKind::InputArgument) && !options.probes.seeGuards())
    stimulus.takers = findTakers(facts);
  stimuli.add(std::move(stimulus));
  return cache.addStimulus();
}

StimulusKey ChartSuccessors::keyFor(Facts facts) {
  LabelId known = keyFacts.intern(facts);
  return known.index < stimuli.size() ? StimulusKey(known.index) : addStimulus(keyFacts[known]);
}

StateOrders ChartSuccessors::findTakers(Facts stimulus) {
  const Model &model = system.model();
  EventId input = stimulus.front().event();
  machine.beginStep({}, stimulus);
  BitAddress arguments = machine.takeScratch(machine.layout.argumentSize(input)).address;
  machine.receive(input, arguments);
  auto isRuledOut = [&](const Reaction &reaction) {
    const Transition &transition = model[reaction.transition];
    if (!transition.guard || transition.trigger.size() != 1 || reaction.patterns->size() != 1)
      return false;
    machine.bind(reaction.patterns->front(), arguments);
    return isRuledOutByArguments(machine, transition.guard);
  };
  StateOrders takers = plan.takersOf(input);
  std::erase_if(takers, [&](uint32_t order) {
    StateId state = plan.stateAt(order);
    return !llvm::is_contained(model[state].deferred, input) &&
           llvm::all_of(plan[state].reactionsTo(input), isRuledOut);
  });
  return takers;
}

ChartSuccessors::Family ChartSuccessors::addFamily(EventId input) {
  std::vector<FactList> members = isListed[input]
                                      ? listArguments(machine.layout, input)
                                      : std::vector<FactList>{{{FactKind::Input, input.index}}};
  uint32_t first = stimuli.size();
  for (const FactList &member : members)
    keyFor(member);
  return {first, static_cast<uint32_t>(stimuli.size())};
}

llvm::ArrayRef<ChartSuccessors::Family> ChartSuccessors::familiesOfConfig() {
  if (familyCount > MaxKeptFamilies) {
    signatures.clear();
    familiesBySignature.clear();
    familyCount = 0;
  }
  auto [number, isNew] = signatures.insert({}, inputs.signature().data());
  if (!isNew)
    return familiesBySignature[number];
  std::vector<Family> &families = familiesBySignature.emplace_back();
  Stimuli wanted;
  inputs.fill(wanted, inputs.hasVolatileEventless());
  size_t sets = 0;
  wanted.forEachSetOfInputs([&](Facts set) {
    if (set.size() > 1 && ++sets >= OutcomeCollector::MaxOutcomes) {
      gaps.insert(Gap::TooManyOutcomes);
      return false;
    }
    uint32_t key = set.size() == 1 ? 0 : keyFor(set).index;
    families.push_back(set.size() == 1 ? familyOf(set.front().event()) : Family{key, key + 1});
    return true;
  });
  familyCount += families.size();
  return families;
}

inline void ChartSuccessors::addArcs(Family family, Config config, Steps &steps) {
  if (family.size() == 1)
    return addArcs(StimulusKey(family.first), config, steps);
  valueMerger.reset();
  for (StimulusKey member : family) {
    valueArcs.clear();
    addArcs(member, config, valueArcs);
    if (!valueArcs.empty())
      valueMerger.merge(valueArcs, steps);
  }
}

inline void ChartSuccessors::addInputSteps(Config config, Steps &steps) {
  inputs.load(config);
  if (!system.takesInputSets() && !options.probes.ignoredInputs && !inputs.hasVolatileEventless())
    return inputs.forEachHeeded([&](EventId input) { addArcs(familyOf(input), config, steps); });
  for (Family family : familiesOfConfig())
    addArcs(family, config, steps);
}

void ChartSuccessors::add(Config config, Steps &steps) {
  size_t first = steps.size();
  unwatchedWork = 0;
  timerStarts.clear();
  addInputSteps(config, steps);
  if (runner.hasClocks() || !runner.properties.idleWaits().empty())
    addWaits(config, steps);
  if (plan.numbering)
    limitOpaqueValues(steps, first);
}

void ChartSuccessors::runAndRemember(StimulusKey key, Config config, Steps &steps) {
  if (unwatchedWork == 0) {
    unwatchedWork = system.work() + UnwatchedWork;
    collector.restartGracePeriod();
  } else if (system.work() > unwatchedWork && (system.isOverworked() || !collector.mayContinue())) {
    return;
  }
  footprint.clear();
  // A footprint also tells which eventless transitions need no look.
  bool isTracked = options.cachesSteps && (cache.isWorthKeeping(key) || plan.hasEventless);
  machine.track(isTracked ? &footprint : nullptr);
  bool isWhole = run(stimuli[key], config);
  machine.track(nullptr);
  if (isWhole && isTracked) {
    // Outcomes are compared with each other.
    if (runs > 1)
      footprint.readWritten();
    cache.remember(key, config, footprint, {newArcs, newTimerStarts});
  }
  steps.append(newArcs);
  timerStarts.append(newTimerStarts);
}

bool ChartSuccessors::run(const Stimulus &stimulus, Config config) {
  newArcs.clear();
  newTimerStarts.clear();
  runs = 0;
  hasFreeValues = stimulus.needsArguments;
  bool isWhole = hasFreeValues || runWith(stimulus, config, nullptr);
  if (!hasFreeValues) {
    caseMerger.mergeOnly(outcomes, newArcs);
    return isWhole;
  }
  caseMerger.reset();
  Work room = system.workLimit - std::min(system.work(), system.workLimit);
  splitter.solverLimit = llvm::SaturatingAdd(splitter.workOfSolver(), room);
  bool hasAllCases = splitter.forEachCase([&](Trace &trace) {
    trace.follows.arguments = stimulus.needsArguments;
    isWhole &= runWith(stimulus, config, &trace);
    caseMerger.merge(outcomes, newArcs);
    return !system.isOverworked();
  });
  return isWhole && hasAllCases;
}

bool ChartSuccessors::runWith(const Stimulus &stimulus, Config config, Trace *trace) {
  bool watchesTimers =
      runner.hasClocks() && !options.ignoreTime && !hasFact(stimulus.facts, FactKind::Wait);
  const StateOrders *takers = stimulus.takers && options.cachesSteps ? &*stimulus.takers : nullptr;
  outcomes.clear();
  return collector.collect(config, outcomes, [&] {
    runner.respond(config, stimulus.facts, {.trace = trace, .takers = takers});
    ++runs;
    hasFreeValues |= machine.dependsOnFreeValues();
    // The step is ignored if it has changed nothing either.
    if (!runner.hasFired())
      footprint.readWritten();
    if (!watchesTimers || machine.fault)
      return;
    if (StartedClocks started = runner.startedClocks(); !started.empty())
      newTimerStarts.add(startedClocks.intern(started), machine.config());
  });
}

/// Each value that is shown makes all configurations new, so the graph would have no end.
void ChartSuccessors::limitOpaqueValues(Steps &steps, size_t first) {
  int64_t most = std::min<int64_t>(plan.numbering->countScalars(), MaxListedOpaqueValues) + 2;
  for (size_t step = first; step < steps.size(); ++step) {
    if (labels.fault(steps.label(step)) || plan.numbering->shownValues(steps.target(step)) <= most)
      continue;
    Fault limit{
        FaultKind::Limit, system.model().location,
        fmt::format("opaque values have no end, so runs were listed only until they show {}",
                    most)};
    steps.relabel(step, labels.intern(withoutVariantMark(labels[steps.label(step)]), limit));
  }
}

} // namespace ambit
