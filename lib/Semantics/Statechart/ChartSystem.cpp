#include "Semantics/Statechart/ChartSystem.h"

#include "Semantics/Statechart/ChartInspector.h"
#include "Semantics/Statechart/ChartSuccessors.h"
#include "Semantics/Statechart/ChartTiming.h"

namespace ambit {
namespace {

class ChartSystem final : public TransitionSystem {
public:
  ChartSystem(const Model &model, SystemOptions given)
      : TransitionSystem(model, std::move(given)),
        runner(takesInputSets() ? makeSynchronousRunner(model, options())
                                : makeRunToCompletionRunner(model, options())),
        machine(runner->machine), plan(runner->plan), inputs(*runner),
        collector(*runner, table, foundGaps), chartInspector(machine, plan),
        stateProjector(model, chartInspector), chartTiming(*runner, collector) {
    configWords = plan.configWords;
    views = {&chartInspector, &stateProjector, &chartTiming};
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

  void step(Config config, Facts stimulus, Steps &steps, Trace *trace) override {
    collector.restartGracePeriod();
    collector.collect(config, steps, [&] { runner->respond(config, stimulus, {trace}); });
  }

  void successors(Config config, Steps &steps) override {
    if (takesNoSteps(config))
      return;
    if (!lister)
      lister.emplace(*this, *runner, inputs, table, foundGaps);
    lister->add(config, steps);
  }

  void invite(Config config, Invitation &invitation) override {
    if (takesNoSteps(config))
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

  /// Under run-to-completion, precedence settles every conflict between transitions.
  Determinism determinism() const override {
    const Model &chart = model();
    bool isOpen =
        takesInputSets() || plan.hasWindows || plan.numbering || options().ignoreTime ||
        options().watch ||
        llvm::any_of(chart.variables, [](auto &each) { return each.storage == Storage::Sensor; }) ||
        llvm::any_of(chart.stmts, [](auto &each) { return each.kind == StmtKind::Either; }) ||
        llvm::any_of(chart.exprs, [](auto &each) { return each.kind == ExprKind::Choice; });
    return isOpen ? Determinism::Unknown : Determinism::OneOutcome;
  }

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
  bool takesNoSteps(Config config) const {
    return plan.hasEnded(config) && !options().probes.ignoredInputs && !options().watch;
  }

  std::unique_ptr<ChartRunner> runner;
  Machine &machine;
  const ChartPlan &plan;
  InputIndex inputs;
  OutcomeCollector collector;
  /// Made when it is first needed, which it never is for most mutants.
  std::optional<ChartSuccessors> lister;
  ChartInspector chartInspector;
  StateProjector stateProjector;
  ChartTiming chartTiming;
};

} // namespace

std::unique_ptr<TransitionSystem> makeChartSystem(const Model &model, SystemOptions options) {
  return std::make_unique<ChartSystem>(model, std::move(options));
}

} // namespace ambit
