// A whole system. A step is one system step, and its stimulus names the transitions that fire.
#include "Semantics/Modules/HalfCache.h"
#include "Semantics/Modules/ModuleSystem.h"

namespace ambit {
namespace {

/// Each Input with its arguments.
llvm::SmallVector<Facts, 2> inputsOf(Facts facts) {
  llvm::SmallVector<Facts, 2> inputs;
  for (size_t at = 0; at < facts.size() && facts[at].isStimulus(); ++at)
    if (facts[at].kind == FactKind::Input)
      inputs.push_back(facts.slice(at, 1 + facts.drop_front(at + 1)
                                               .take_while([](const Fact &fact) {
                                                 return fact.kind == FactKind::InputArgument;
                                               })
                                               .size()));
  return inputs;
}

class ClosedSystem final : public ModuleSystem {
public:
  ClosedSystem(const Model &model, SystemOptions given)
      : ModuleSystem(model, std::move(given), Side::Whole), outcomes(1),
        usesHalves(options().cachesSteps && !runner.isTimed() && !options().probes.guards &&
                   !options().probes.ignoredInputs) {}

  void start(Steps &steps) override {
    for (const Effect &effect : scheduler.start()) {
      const Fault *fault =
          effect.fault ? &*effect.fault : scheduler.bounds.excess(effect.world, isBounded());
      Word target = fault ? 0 : store.pack(effect.world);
      steps.add(labelOf(effect.facts, fault), &target);
    }
  }

  void successors(Config config, Steps &steps) override {
    if (usesHalves && !halves)
      halves.emplace(scheduler, table,
                     [this](const auto &firing) { return labelOf(firing, nullptr); });
    if (usesHalves && halves->addSteps(*config, steps))
      return;
    store.unpack(*config, source);
    size_t first = steps.size();
    if (addFirings(config, steps))
      for (int64_t wait : waitsIn(source))
        addWait(config, wait, steps);
    if (!scheduler.areTicksEnough())
      checkTimeOrders(config, steps, first);
    if (options().probes.guards)
      addRefusedGuards(config, steps);
    if (options().probes.ignoredInputs)
      addRefusedInputs(config, first, steps);
  }

  void step(Config config, Facts stimulus, Steps &steps, Trace *) override {
    // Arguments come from other instances, so there is nothing for a trace to choose.
    store.unpack(*config, source);
    outcomes.clear();
    size_t first = steps.size();
    if (addFirings(config, outcomes) && hasFact(stimulus, FactKind::Wait))
      addWait(config, waitOf(stimulus), steps);
    if (options().probes.guards)
      addRefusedGuards(config, outcomes);
    for (size_t at = 0; at < outcomes.size(); ++at)
      if (answers(table[outcomes.label(at)], stimulus))
        steps.add(outcomes.label(at), outcomes.target(at));
    if (steps.size() == first)
      addIgnored(config, FactList(stimulus), steps);
  }

  /// Without a window, nothing can happen before the next deadline.
  void forEachTimerChange(Config config, Facts stimulus, ChangeVisitor visit) override {
    if (!runner.isTimed() || !scheduler.hasWindows() || hasFact(stimulus, FactKind::Wait))
      return;
    World marked = worldOf(config);
    scheduler.markTimers(marked);
    scheduler.forEachStep(marked, [&](const Scheduler::Step &step) {
      if (step.fault || scheduler.bounds.excess(step.target, isBounded()))
        return;
      if (Facts facts = table[labelOf(step.firings, nullptr)]; answers(facts, stimulus))
        visit(facts, scheduler.timerChanges(step.target));
    });
  }

  std::optional<int64_t> longestWait(Config config) const override {
    std::optional<Scheduler::Clock> clock = scheduler.clockOf(worldOf(config));
    return clock ? std::optional(clock->latest) : std::nullopt;
  }

  Work work() const override { return scheduler.work() + (halves ? halves->work() : 0); }
  bool hasTwins() const override { return true; }

private:
  World worldOf(Config config) const override {
    World world;
    store.unpack(*config, world);
    return world;
  }

  bool isBounded() const { return !options().onlyResponds; }

  /// Returns whether time may pass instead.
  bool addFirings(Config config, Steps &steps) {
    return scheduler.forEachStep(source, [&](const Scheduler::Step &step) {
      const Fault *fault =
          step.fault ? step.fault : scheduler.bounds.excess(step.target, isBounded());
      Word target = fault ? *config : store.pack(step.target, *config);
      steps.add(labelOf(step.firings, fault), &target);
    });
  }

  using ModuleSystem::labelOf;
  LabelId labelOf(llvm::ArrayRef<Scheduler::Firing> firings, const Fault *fault) {
    if (firings.size() == 1)
      for (auto [with, label] : firings.front().effect->labels)
        if (with == fault)
          return label;
    return makeLabel(firings, fault);
  }

  LabelId makeLabel(llvm::ArrayRef<Scheduler::Firing> firings, const Fault *fault) {
    std::vector<FactList> inputs;
    for (const Scheduler::Firing &firing : firings)
      inputs.push_back(inputOf(firing.path, *firing.candidate));
    llvm::sort(inputs);
    FactList facts;
    for (const FactList &input : inputs)
      llvm::append_range(facts, input);
    for (const Scheduler::Firing &firing : firings)
      llvm::append_range(facts, firing.effect->facts);
    LabelId label = labelOf(facts, fault);
    // A fault in a timer may not outlive this step.
    if (firings.size() == 1 && (!fault || fault->kind == FaultKind::Bound))
      firings.front().effect->labels.emplace_back(fault, label);
    return label;
  }

  FactList inputOf(InstancePathId path, const Offer &offer) const {
    FactList facts = {
        {FactKind::Input, harness.firings.at({path, model()[offer.transition].name()}).index}};
    for (int64_t value : offer.values)
      facts.push_back({FactKind::InputArgument, 0, value});
    return facts;
  }

  void addWait(Config config, int64_t wait, Steps &steps) {
    std::optional<Scheduler::Clock> clock = scheduler.clockOf(source);
    if (!clock || wait > clock->latest)
      return;
    World later = source;
    scheduler.elapse(later, wait);
    if (Word target = store.pack(later); target != *config)
      steps.add(table.intern(Fact{FactKind::Wait, 0, wait}), &target);
  }

  void addIgnored(Config config, FactList facts, Steps &steps) {
    facts.push_back({FactKind::Ignored});
    steps.add(table.intern(facts), config);
  }

  void addRefusedGuards(Config config, Steps &steps) {
    for (auto [index, instance] : llvm::enumerate(store.structureOf(source).instances))
      for (const Offer &offer : scheduler.situationOf(source, index).candidates) {
        if (offer.isEnabled)
          continue;
        FactList facts = inputOf(instance.path, offer);
        facts.push_back({FactKind::Acting, instance.path.index});
        llvm::append_range(facts, offer.guardFacts);
        addIgnored(config, std::move(facts), steps);
      }
  }

  /// Adds each input, with the first values under which none of the steps from `first` on has it
  /// alone.
  void addRefusedInputs(Config config, size_t first, Steps &steps) {
    std::set<FactList> taken;
    for (size_t at = first; at < steps.size(); ++at)
      taken.emplace(stimulusOf(table[steps.label(at)]));
    for (EventId id : llvm::make_second_range(harness.firings)) {
      FactList stimulus = {{FactKind::Input, id.index}};
      for (const Field &parameter : model()[id].parameters)
        stimulus.push_back({FactKind::InputArgument, 0, model()[parameter.type].low});
      bool hasValues = true;
      while (hasValues && taken.contains(stimulus))
        hasValues = advanceValues(stimulus);
      if (hasValues)
        addIgnored(config, std::move(stimulus), steps);
    }
  }

  /// False after the last combination.
  bool advanceValues(FactList &input) const {
    for (auto [parameter, argument] :
         llvm::zip(model()[input.front().event()].parameters, llvm::drop_begin(input))) {
      if (argument.value++ < model()[parameter.type].high)
        return true;
      argument.value = model()[parameter.type].low;
    }
    return false;
  }

  bool answers(Facts step, Facts stimulus) const {
    llvm::SmallVector<Facts, 2> open = inputsOf(step);
    // Events for any instance come last, so they take what the others leave.
    for (Facts wanted : inputsOf(stimulus)) {
      const Event &event = model()[wanted.front().event()];
      auto *found = llvm::find_if(open, [&](Facts input) {
        return input.drop_front() == wanted.drop_front() &&
               (event.kind == EventKind::AnyInstance
                    ? model()[input.front().event()].name == event.name
                    : input.front() == wanted.front());
      });
      if (found == open.end())
        return false;
      open.erase(found);
    }
    return open.empty();
  }

  World source;
  Steps outcomes;
  bool usesHalves;
  std::optional<HalfCache> halves;
};

} // namespace

std::unique_ptr<TransitionSystem> makeClosedSystem(const Model &model, SystemOptions options) {
  return std::make_unique<ClosedSystem>(model, std::move(options));
}

} // namespace ambit
