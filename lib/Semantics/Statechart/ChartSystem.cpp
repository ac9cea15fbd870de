#include "Semantics/Statechart/ChartSystem.h"

#include "Semantics/ArcMerger.h"
#include "Semantics/Statechart/HeededInputs.h"
#include "Semantics/Statechart/Shortcuts.h"
#include "Semantics/Symbolic/CaseSplitter.h"
#include "Support/Budget.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

namespace ambit {
namespace {

/// Of one stimulus, and of the sets of inputs tried in one configuration.
constexpr size_t MaxOutcomes = 1 << 16;
/// Over the outcomes of one stimulus: a choice in an endless loop makes many, and each is long.
constexpr size_t MaxOutcomesPastLimit = 4;
constexpr size_t MaxFactsOfOutcomes = 1 << 22;
constexpr int64_t MaxListedOpaqueValues = 16;
constexpr Work UnwatchedWork = secondsOfWork(0.001);

class ChartSystem final : public TransitionSystem {
public:
  ChartSystem(const Model &model, SystemOptions given)
      : TransitionSystem(model, std::move(given)),
        runner(takesInputSets() ? makeSynchronousRunner(model, options())
                                : makeRunToCompletionRunner(model, options())),
        machine(runner->machine), plan(runner->plan), shortcuts(*runner, options()),
        heeded(heededInputsOf(model)), waits(model, options().timeStep), grace(options().budget),
        splitter(model, options().budget, foundGaps), merger(table, options().probes),
        outcomes(plan.configWords) {
    configWords = plan.configWords;
    if (const std::optional<RestartFault> &fault = options().restartFault)
      heeded[model[fault->timer].source].push_back(fault->input);
    llvm::append_range(heeded[RootState], runner->properties.heededInputs());
    for (EventId event : model.events.ids())
      if (model[event].kind == EventKind::Input)
        allInputs.push_back(event);
    for (VariableId variable : model.variables.ids())
      if (model[variable].storage == Storage::State)
        stateVariables.push_back(variable);
    hasClocks = !plan.timed.empty() || plan.sent.capacity() != 0 || options().watch;
  }

  void start(Steps &steps) override {
    grace.restart();
    collectOutcomes(steps, nullptr, [&] {
      runner->respond(nullptr, {}, nullptr);
      if (machine.hasPicked())
        foundGaps.insert(Gap::WideValues);
    });
  }

  void allowedSteps(Config config, Facts stimulus, Steps &steps, Trace *trace,
                    Slack slack) override {
    grace.restart();
    // The plain outcomes come first, since each of them is a run of the model.
    bool hasPlainOutcomes = slack.tolerance == 0 && slack.lateness == 0;
    auto run = [&] {
      bool isPlain = !plan.hasWindows || (hasPlainOutcomes && machine.choices.choose(2) == 0);
      runner->respond(config, stimulus, trace, isPlain ? std::nullopt : std::optional(slack));
    };
    collectOutcomes(steps, config, run, /*keepsRepeats=*/trace && trace->keepsOutcomes);
  }

  bool hasWindows() const override { return plan.hasWindows; }
  bool includes(Config wide, Config narrow) const override {
    return plan.hasWindows ? runner->clocks.includes(wide, narrow) : areSame(wide, narrow, words());
  }

  void step(Config config, Facts stimulus, Steps &steps, Trace *trace) override {
    grace.restart();
    addOutcomes(config, stimulus, steps, trace);
  }

  void forEachTimerChange(Config config, Facts stimulus, TimerVisitor visit) override {
    if (!hasClocks || hasFact(stimulus, FactKind::Wait))
      return;
    outcomes.clear();
    collectOutcomes(outcomes, config, [&] {
      runner->respond(config, stimulus, nullptr);
      if (!machine.fault && !runner->discarded)
        visit(machine.facts, runner->timerChanges());
    });
  }

  void successors(Config config, Steps &steps) override {
    if (plan.hasEnded(config) && !options().probes.ignoredInputs && !options().watch)
      return;
    size_t first = steps.size();
    std::optional<int64_t> deadline = hasClocks ? nextDeadline(config) : std::nullopt;
    if (deadline)
      waits.begin(*deadline);
    grace.restart();
    watchingTimers = deadline && !options().ignoreTime;
    addInputSteps(config, steps);
    watchingTimers = false;
    if (deadline)
      addWaits(config, *deadline, steps);
    else
      for (int64_t wait : runner->properties.idleWaits())
        addArcs(config,
                Fact{FactKind::Wait, options().ignoreTime ? PropertyRunner::Clock : 0, wait},
                steps);
    if (plan.numbering)
      limitOpaqueValues(steps, first);
  }

  void invite(Config config, Invitation &invitation) override {
    if (plan.hasEnded(config) && !options().probes.ignoredInputs && !options().watch)
      return;
    findInputs(config, invitation);
    for (Interval clock : runningClocks(config)) {
      invitation.deadlines.push_back(clock.high);
      if (clock.size() > 1)
        invitation.windows.push_back(clock);
    }
    llvm::sort(invitation.deadlines);
    if (invitation.deadlines.empty())
      invitation.deadlines = runner->properties.idleWaits();
  }

  std::vector<StateId> activeStates(Config config) const override {
    std::vector<StateId> basic;
    plan.forEachActive(config, RootState, [&](StateId state) {
      if (plan[state].children.empty())
        basic.push_back(state);
    });
    return basic;
  }

  std::vector<VariableValue> variables(Config config) const override {
    std::vector<VariableValue> values;
    for (VariableId id : stateVariables) {
      const Variable &variable = model()[id];
      values.push_back(
          {variable.name, variable.type,
           machine.readScalars(config, machine.program.places[id].address, variable.type)});
    }
    return values;
  }

  bool isFinal(Config config) const override {
    return plan.hasEnded(config) || llvm::all_of(activeStates(config), [&](StateId state) {
             return model()[state].kind == StateKind::Final;
           });
  }

  int64_t shownValues(Config config) const override {
    return plan.numbering ? plan.numbering->shownValues(config) : 0;
  }

  std::optional<int64_t> nextDeadline(Config config) const override {
    std::vector<Interval> clocks = runningClocks(config);
    return clocks.empty() ? std::nullopt
                          : std::optional(std::ranges::min(clocks, {}, &Interval::high).high);
  }

  std::vector<TransitionId> runningTimers(Config config) const override {
    std::vector<Interval> clocks;
    runner->clocks.readAll(config, clocks);
    std::vector<TransitionId> running;
    for (auto [timed, clock] : llvm::zip(plan.timed, clocks))
      if (clock.high != Clocks::Stopped.high)
        running.push_back(timed);
    return running;
  }

  int64_t quietTime(Config config) const override {
    std::vector<Interval> clocks = runningClocks(config);
    return clocks.empty() ? 0 : std::ranges::min(clocks, {}, &Interval::low).low - 1;
  }

  Evaluation evaluate(ExprId condition, Config config) override {
    runner->load(config);
    return machine.evaluate(condition);
  }

  void inspect(Config config, llvm::function_ref<void(Machine &, BodyId)> visit,
               Trace *trace) override {
    runner->load(config, trace);
    visit(machine, {});
  }

  Work work() const override { return machine.work() + splitter.work(); }

  /// Z3's choice of values depends on what it was asked before, so there must be no need of it.
  bool hasTwins() const override {
    auto combinations = [](llvm::ArrayRef<Slot> slots) {
      double product = 1;
      for (const Slot &slot : slots)
        product *= slot.encoding.values.size();
      return product;
    };
    double values = 1;
    for (EventId input : allInputs) {
      double own = combinations(machine.layout.argumentSlots(input));
      values = takesInputSets() ? values * own : std::max(values, own);
    }
    for (const Variable &variable : model().variables)
      if (variable.storage == Storage::Sensor)
        values *= combinations(machine.layout.slots(variable.type));
    return values <= MaxEnumerated && !plan.numbering && !hasWideChoices(model());
  }

private:
  std::vector<Interval> runningClocks(Config config) const {
    std::vector<Interval> clocks;
    runner->clocks.readAll(config, clocks);
    std::erase_if(clocks, [](Interval clock) { return clock.high == Clocks::Stopped.high; });
    if (std::optional<int64_t> left = runner->properties.deadline(config))
      clocks.push_back({*left, *left});
    return clocks;
  }

  /// Each value that is shown makes all configurations new, so the graph would have no end.
  void limitOpaqueValues(Steps &steps, size_t first) {
    int64_t most = std::min<int64_t>(plan.numbering->countScalars(), MaxListedOpaqueValues) + 2;
    for (size_t step = first; step < steps.size(); ++step) {
      if (table.fault(steps.label(step)) || shownValues(steps.target(step)) <= most)
        continue;
      FactList facts(table[steps.label(step)]);
      if (facts.back().kind == FactKind::Variant)
        facts.pop_back();
      facts.push_back(table.describe(
          {FaultKind::Limit, model().location,
           fmt::format("opaque values have no end, so runs were listed only until they show {}",
                       most)}));
      steps.relabel(step, table.intern(facts));
    }
  }

  /// Calls `run` with each sequence of choices, and adds each outcome once.
  template <typename Run>
  void collectOutcomes(Steps &steps, Config source, Run run, bool keepsRepeats = false) {
    size_t first = steps.size();
    size_t runs = 0;
    size_t pastLimit = 0;
    size_t facts = 0;
    auto isSpent = [&] { return pastLimit >= MaxOutcomesPastLimit || facts > MaxFactsOfOutcomes; };
    do {
      run();
      pastLimit += machine.fault && machine.fault->kind == FaultKind::Limit;
      facts += machine.facts.size();
      if (runner->discarded)
        continue;
      llvm::ArrayRef<Word> target(machine.memory(), configWords);
      bool ignored =
          source && !runner->hasFired() && llvm::equal(target, llvm::ArrayRef(source, configWords));
      LabelId label = machine.finishStep(table, configWords, ignored);
      bool isNew = true;
      for (size_t step = first; step < steps.size() && isNew && !keepsRepeats; ++step)
        isNew = steps.label(step) != label || steps.targetWords(step) != target;
      if (isNew)
        steps.add(label, target.data());
    } while (machine.choices.advance() && mayContinue(++runs, isSpent()));
    machine.choices.abandon();
  }

  void addOutcomes(Config config, Facts stimulus, Steps &steps, Trace *trace) {
    collectOutcomes(steps, config, [&] {
      runner->respond(config, stimulus, trace);
      hasFreeValues |= machine.dependsOnFreeValues();
      if (watchingTimers && !machine.fault)
        waits.add(runner->timerChanges());
    });
  }

  bool mayContinue(size_t runs, bool isSpent = false) {
    if (runs < MaxOutcomes && !isSpent && !grace.isOver())
      return true;
    foundGaps.insert(Gap::TooManyOutcomes);
    return false;
  }

  /// Adds the arcs of a stimulus, over all values of its arguments, sensors and wide choices.
  void addArcs(Config config, Facts stimulus, Steps &steps) {
    bool hasArguments = llvm::any_of(factsOf(stimulus, FactKind::Input), [&](const Fact &input) {
      return !machine.layout.argumentSlots(input.event()).empty();
    });
    if (!hasArguments) {
      outcomes.clear();
      hasFreeValues = false;
      addOutcomes(config, stimulus, outcomes, nullptr);
      if (!hasFreeValues)
        return merger.mergeOnly(outcomes, steps);
    }
    merger.reset();
    Work room = workLimit - std::min(work(), workLimit);
    splitter.solverLimit = llvm::SaturatingAdd(splitter.workOfSolver(), room);
    splitter.forEachCase([&](Trace &trace) {
      outcomes.clear();
      addOutcomes(config, stimulus, outcomes, &trace);
      merger.merge(outcomes, steps);
      return !isOverworked();
    });
  }

  void addInputSteps(Config config, Steps &steps) {
    size_t tried = 0;
    Work unwatched = work() + UnwatchedWork;
    auto add = [&](Facts inputs) {
      // Reading the clock would slow down the few cheap steps that most configurations have.
      if (work() > unwatched && !mayContinue(0))
        return false;
      addArcs(config, inputs, steps);
      return true;
    };
    if (!takesInputSets() && plan.deferred.capacity() == 0 && !options().probes.ignoredInputs &&
        !options().watch && !hasEventlessWaiting(config))
      return shortcuts.addSteps(config, steps, table,
                                [&](EventId input) { add(Fact{FactKind::Input, input.index}); });
    findInputs(config, stimuli);
    stimuli.forEachSetOfInputs([&](Facts inputs) {
      return (inputs.size() < 2 || (mayContinue(++tried) && !isOverworked())) && add(inputs);
    });
  }

  /// Such a transition may fire after an input that triggers nothing, or after none.
  bool hasEventlessWaiting(Config config) const {
    bool waiting = false;
    if (plan.hasEventless)
      plan.forEachActive(config, RootState, [&](StateId state) {
        waiting |= !plan[state].reactionsTo(EventId()).empty();
      });
    return waiting;
  }

  void findInputs(Config config, Stimuli &found) const {
    std::vector<EventId> &events = found.heeded;
    events.clear();
    plan.forEachActive(config, RootState,
                       [&](StateId state) { llvm::append_range(events, heeded[state]); });
    llvm::sort(events);
    events.erase(llvm::unique(events), events.end());
    bool keepsIgnored = options().probes.ignoredInputs;
    found.takesSets = takesInputSets();
    found.takesEmptyStep = hasEventlessWaiting(config) || (keepsIgnored && allInputs.empty());
    found.inputs = found.takesEmptyStep || keepsIgnored ? allInputs : events;
  }

  void addWaits(Config config, int64_t deadline, Steps &steps) {
    if (options().ignoreTime) {
      std::vector<Interval> clocks;
      runner->clocks.readAll(config, clocks);
      for (uint32_t clock = 0; clock < clocks.size(); ++clock)
        if (clocks[clock].high > 0)
          addArcs(config, Fact{FactKind::Wait, clock, 1}, steps);
      if (runner->properties.deadline(config))
        addArcs(config, Fact{FactKind::Wait, PropertyRunner::Clock, 1}, steps);
      return;
    }
    llvm::SmallVector<int64_t> lengths = {deadline};
    llvm::append_range(lengths, waits.waits());
    if (plan.hasWindows)
      adaptToWindows(config, lengths);
    for (int64_t wait : lengths)
      addArcs(config, Fact{FactKind::Wait, 0, wait}, steps);
    if (waits.leavesOrdersUntried())
      foundGaps.insert(Gap::TimeOrders);
  }

  /// When a window expires matters only beside other timers. The first wait is the longest.
  void adaptToWindows(Config config, llvm::SmallVectorImpl<int64_t> &lengths) {
    std::vector<Interval> clocks = runningClocks(config);
    llvm::SmallSetVector<int64_t, 8> adapted;
    bool isStepwise = options().timeStep == 1;
    bool avoids = options().avoidsOpenWindows && !isStepwise;
    for (int64_t wait : lengths)
      adapted.insert(avoids ? waitPastWindows(clocks, wait) : wait);
    for (Interval window : clocks) {
      if (window.size() == 1 || window.low > lengths.front() ||
          (clocks.size() == 1 && !runner->properties.isTiming(config)))
        continue;
      if (!avoids)
        adapted.insert(isStepwise ? 1 : window.low);
      if (!isStepwise)
        foundGaps.insert(Gap::TimeOrders);
    }
    lengths.assign(adapted.begin(), adapted.end());
  }

  std::unique_ptr<ChartRunner> runner;
  Machine &machine;
  const ChartPlan &plan;
  Shortcuts shortcuts;
  IdVector<StateId, std::vector<EventId>> heeded;
  Stimuli stimuli;
  PartialWaits waits;
  /// Of the steps of one configuration, or of the outcomes of one stimulus.
  GracePeriod grace;
  CaseSplitter splitter;
  ArcMerger merger;
  Steps outcomes;
  std::vector<EventId> allInputs;
  std::vector<VariableId> stateVariables;
  bool hasClocks = false;
  bool watchingTimers = false;
  bool hasFreeValues = false;
};

} // namespace

std::unique_ptr<TransitionSystem> makeChartSystem(const Model &model, SystemOptions options) {
  return std::make_unique<ChartSystem>(model, std::move(options));
}

} // namespace ambit
