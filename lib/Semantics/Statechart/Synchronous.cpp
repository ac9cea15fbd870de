// Harel's synchronous step: simultaneous inputs, and a chain reaction of broadcast events in which
// each region moves at most once.
#include "Semantics/Statechart/ChartRunner.h"
#include "Semantics/Statechart/Claims.h"
#include "Support/SortUnique.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

class Synchronous final : public ChartRunner {
public:
  Synchronous(const Model &model, const SystemOptions &options)
      : ChartRunner(model, options),
        startOfStep(machine.takeLasting(plan.configWords * WordBits).address),
        lastSignal(model.events.size()), moved(model, plan), undecided(model, plan) {}

private:
  void forgetEvents() override {
    present.clear();
    completions.clear();
  }
  /// The state that is done has just moved, so its done event starts a step of its own.
  void raise(Signal signal) override {
    if (model[signal.event].kind == EventKind::Done)
      completions.push_back(signal);
    else
      addPresent(signal);
  }
  const Signal *findSignal(EventId event) const override {
    uint32_t at = lastSignal[event];
    return at < present.size() && present[at].event == event ? &present[at] : nullptr;
  }
  void addPresent(Signal signal) {
    lastSignal[signal.event] = present.size();
    present.push_back(signal);
  }
  void setPresent(llvm::ArrayRef<Signal> signals) {
    present.clear();
    for (Signal signal : signals)
      addPresent(signal);
  }

  void reactToStart() override { reactToCompletions(); }

  void react(llvm::ArrayRef<Signal> signals, TransitionId expired) override {
    setPresent(signals);
    runChainReaction(expired);
    for (Signal signal : signals)
      if (llvm::none_of(fired, [&](TransitionId id) { return isTriggeredBy(id, signal.event); }))
        deferIfAsked(signal);
    reactToCompletions();
  }

  void reactToCompletions() {
    while (!completions.empty() && isRunning()) {
      setPresent(std::exchange(completions, {}));
      runChainReaction({});
      watchProgress(completions);
    }
  }

  bool isTriggeredBy(TransitionId id, EventId event) const {
    return llvm::any_of(plan[model[id].source].reactionsTo(event),
                        [&](const Reaction &reaction) { return reaction.transition == id; });
  }

  void runChainReaction(TransitionId expired) {
    keepStartOfStep();
    if (options.probes.statements)
      machine.note(FactKind::Reacting, 0);
    sources.clear();
    fired.clear();
    addSources(plan.takersOf(EventId()));
    if (expired)
      addSources(plan[model[expired].source].order);
    for (size_t seen = 0; isRunning();) {
      for (; seen < present.size(); ++seen)
        addSources(plan.takersOf(present[seen].event));
      if (!findEnabled(expired))
        break;
      chooseMaximalSet();
      fire(chosen);
      llvm::append_range(fired, chosen);
    }
    for (TransitionId id : fired)
      moved.remove(id);
  }

  void keepStartOfStep() {
    llvm::SaveAndRestore<Footprint *> untracked(machine.footprint, nullptr);
    machine.copy(startOfStep, {0, plan.configWords * WordBits});
    if (Footprint *footprint = untracked.get())
      footprint->noteCopy(startOfStep);
  }

  void addSources(llvm::ArrayRef<uint32_t> orders) {
    active.find(orders, startOfStep);
    for (StateId state : active.states)
      sources.push_back(plan[state].order);
  }

  bool findEnabled(TransitionId expired) {
    sortUnique(sources);
    enabled.clear();
    machine.readBase = startOfStep;
    for (uint32_t order : sources)
      for (TransitionId id : plan[plan.stateAt(order)].transitions) {
        if ((model[id].delay && id != expired) || (!fired.empty() && moved.conflictsWith(id)))
          continue;
        probeGuard(id);
        if (isEnabled(id))
          enabled.push_back(id);
      }
    machine.readBase = 0;
    return !enabled.empty();
  }

  void chooseMaximalSet() {
    chosen.clear();
    for (TransitionId id : enabled)
      undecided.add(id);
    for (TransitionId id : enabled) {
      undecided.remove(id);
      if (moved.conflictsWith(id) ||
          (undecided.conflictsWith(id) && machine.choices.choose(2) != 0))
        continue;
      chosen.push_back(id);
      moved.add(id);
    }
    discarded = !llvm::all_of(enabled, [&](TransitionId id) { return moved.conflictsWith(id); });
  }

  BitAddress startOfStep;
  std::vector<Signal> present;
  /// Where an event stands in `present`, if it is there at all.
  IdVector<EventId, uint32_t> lastSignal;
  std::vector<Signal> completions;
  /// The states that were active at the start of the step, and may take what is present.
  StateOrders sources;
  std::vector<TransitionId> enabled, chosen, fired;
  /// Those chosen in this chain reaction, and the enabled ones whose turn is still to come.
  Claims moved, undecided;
};

} // namespace

std::unique_ptr<ChartRunner> makeSynchronousRunner(const Model &model,
                                                   const SystemOptions &options) {
  return std::make_unique<Synchronous>(model, options);
}

} // namespace ambit
