#include "Semantics/Statechart/ChartSystem.h"

#include "Semantics/Statechart/ChartSuccessors.h"

namespace ambit {
namespace {

class ChartSystem final : public TransitionSystem {
public:
  ChartSystem(const Model &model, SystemOptions given)
      : TransitionSystem(model, std::move(given)),
        runner(takesInputSets() ? makeSynchronousRunner(model, options())
                                : makeRunToCompletionRunner(model, options())),
        machine(runner->machine), plan(runner->plan), inputs(*runner),
        collector(*runner, table, foundGaps) {
    configWords = plan.configWords;
    for (VariableId variable : model.variables.ids())
      if (model[variable].storage == Storage::State)
        stateVariables.push_back(variable);
  }

  void start(Steps &steps) override {
    collector.restartGracePeriod();
    collector.collect(nullptr, steps, [&] {
      runner->respond(nullptr, {}, {});
      if (machine.hasPicked())
        foundGaps.insert(Gap::WideValues);
    });
  }

  void allowedSteps(Config config, Facts stimulus, Steps &steps, Trace *trace,
                    Slack slack) override {
    collector.restartGracePeriod();
    // The plain outcomes come first, since each of them is a run of the model.
    bool hasPlainOutcomes = slack.tolerance == 0 && slack.lateness == 0;
    auto run = [&] {
      bool isPlain = !plan.hasWindows || (hasPlainOutcomes && machine.choices.choose(2) == 0);
      runner->respond(config, stimulus, {trace, isPlain ? std::nullopt : std::optional(slack)});
    };
    collector.collect(config, steps, run, /*keepsRepeats=*/trace && trace->keepsOutcomes);
  }

  bool hasWindows() const override { return plan.hasWindows; }
  bool includes(Config wide, Config narrow) const override {
    return plan.hasWindows ? runner->clocks.includes(wide, narrow) : areSame(wide, narrow, words());
  }

  void step(Config config, Facts stimulus, Steps &steps, Trace *trace) override {
    collector.restartGracePeriod();
    collector.collect(config, steps, [&] { runner->respond(config, stimulus, {trace}); });
  }

  void forEachTimerChange(Config config, Facts stimulus, TimerVisitor visit) override {
    if (!runner->hasClocks() || hasFact(stimulus, FactKind::Wait))
      return;
    Steps outcomes(words());
    collector.collect(config, outcomes, [&] {
      runner->respond(config, stimulus, {});
      if (!machine.fault && !runner->discarded)
        visit(machine.facts, runner->timerChanges(machine.config(), runner->startedClocks()));
    });
  }

  void successors(Config config, Steps &steps) override {
    if (isDeaf(config))
      return;
    if (!lister)
      lister.emplace(*this, *runner, inputs, table, foundGaps);
    lister->add(config, steps);
  }

  void invite(Config config, Invitation &invitation) override {
    if (isDeaf(config))
      return;
    inputs.load(config);
    inputs.fill(invitation, inputs.hasEventless());
    for (Interval clock : runner->runningClocks(config)) {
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
    std::vector<Interval> clocks = runner->runningClocks(config);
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
    std::vector<Interval> clocks = runner->runningClocks(config);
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

  Work work() const override { return machine.work() + (lister ? lister->work() : 0); }

  /// Z3's choice of values depends on what it was asked before, so there must be no need of it.
  bool hasTwins() const override {
    auto combinations = [](llvm::ArrayRef<Slot> slots) {
      double product = 1;
      for (const Slot &slot : slots)
        product *= slot.encoding.values.size();
      return product;
    };
    double values = 1;
    for (EventId input : model().events.ids()) {
      if (model()[input].kind != EventKind::Input)
        continue;
      double own = combinations(machine.layout.argumentSlots(input));
      values = takesInputSets() ? values * own : std::max(values, own);
    }
    for (const Variable &variable : model().variables)
      if (variable.storage == Storage::Sensor)
        values *= combinations(machine.layout.slots(variable.type));
    return values <= MaxEnumerated && !plan.numbering && !hasWideChoices(model());
  }

private:
  bool isDeaf(Config config) const {
    return plan.hasEnded(config) && !options().probes.ignoredInputs && !options().watch;
  }

  std::unique_ptr<ChartRunner> runner;
  Machine &machine;
  const ChartPlan &plan;
  InputIndex inputs;
  OutcomeCollector collector;
  /// Made when it is first needed, which it never is for most mutants.
  std::optional<ChartSuccessors> lister;
  std::vector<VariableId> stateVariables;
};

} // namespace

std::unique_ptr<TransitionSystem> makeChartSystem(const Model &model, SystemOptions options) {
  return std::make_unique<ChartSystem>(model, std::move(options));
}

} // namespace ambit
