// Harel's synchronous step: simultaneous inputs, and a chain reaction of broadcast events in which
// each region moves at most once.
#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {
namespace {

class Synchronous final : public ChartRunner {
public:
  Synchronous(const Model &model, const SystemOptions &options)
      : ChartRunner(model, options),
        startOfStep(machine.takeLasting(plan.configWords * WordBits).address) {}

private:
  void forgetEvents() override {
    present.clear();
    completions.clear();
  }
  /// The state that is done has just moved, so its done event starts a step of its own.
  void raise(Signal signal) override {
    (model[signal.event].kind == EventKind::Done ? completions : present).push_back(signal);
  }
  const Signal *findSignal(EventId event) const override {
    for (const Signal &signal : llvm::reverse(present))
      if (signal.event == event)
        return &signal;
    return nullptr;
  }

  void reactToStart() override { reactToCompletions(); }

  void react(llvm::ArrayRef<Signal> signals, TransitionId expired) override {
    present.assign(signals.begin(), signals.end());
    runChainReaction(expired);
    for (Signal signal : signals)
      if (llvm::none_of(fired, [&](TransitionId id) { return isTriggeredBy(id, signal.event); }))
        deferIfAsked(signal);
    reactToCompletions();
  }

  void reactToCompletions() {
    while (!completions.empty() && isRunning()) {
      present = std::exchange(completions, {});
      runChainReaction({});
      watchProgress(completions);
    }
  }

  bool isTriggeredBy(TransitionId id, EventId event) const {
    return llvm::any_of(plan[model[id].source].reactionsTo(event),
                        [&](const Reaction &reaction) { return reaction.transition == id; });
  }

  void runChainReaction(TransitionId expired) {
    machine.copy(startOfStep, {0, plan.configWords * WordBits});
    candidates.clear();
    fired.clear();
    plan.forEachActive(machine.memory(), RootState, [&](StateId state) {
      for (TransitionId id : plan[state].transitions)
        if (!model[id].delay || id == expired)
          candidates.push_back(id);
    });
    while (isRunning() && findEnabled()) {
      chooseMaximalSet();
      fire(chosen);
      llvm::append_range(fired, chosen);
      std::erase_if(candidates, [&](TransitionId id) { return conflictsWithAny(id, chosen); });
    }
  }

  bool findEnabled() {
    enabled.clear();
    machine.readBase = startOfStep;
    for (TransitionId id : candidates) {
      probeGuard(id);
      if (isEnabled(id))
        enabled.push_back(id);
    }
    machine.readBase = 0;
    return !enabled.empty();
  }

  void chooseMaximalSet() {
    chosen.clear();
    for (auto [position, id] : llvm::enumerate(enabled)) {
      bool contested = conflictsWithAny(id, llvm::ArrayRef(enabled).drop_front(position + 1));
      if (!conflictsWithAny(id, chosen) && (!contested || machine.choices.choose(2) == 0))
        chosen.push_back(id);
    }
    discarded =
        !llvm::all_of(enabled, [&](TransitionId id) { return conflictsWithAny(id, chosen); });
  }

  /// An internal transition counts as its source's move. Every transition conflicts with itself.
  bool conflict(TransitionId a, TransitionId b) const {
    auto leavesSourceOf = [&](TransitionId mover, TransitionId other) {
      StateId domain = plan[mover].domain;
      StateId source = model[other].source;
      return domain && domain != source && plan.contains(domain, source);
    };
    return model[a].source == model[b].source || leaveCommonState(a, b) || leavesSourceOf(a, b) ||
           leavesSourceOf(b, a);
  }
  bool conflictsWithAny(TransitionId id, llvm::ArrayRef<TransitionId> others) const {
    return llvm::any_of(others, [&](TransitionId other) { return conflict(id, other); });
  }

  BitAddress startOfStep;
  std::vector<Signal> present;
  std::vector<Signal> completions;
  std::vector<TransitionId> candidates, enabled, chosen, fired;
};

} // namespace

std::unique_ptr<ChartRunner> makeSynchronousRunner(const Model &model,
                                                   const SystemOptions &options) {
  return std::make_unique<Synchronous>(model, options);
}

} // namespace ambit
