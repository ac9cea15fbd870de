// The W3C SCXML algorithm: one event at a time, inner transitions first, then document order.
#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {
namespace {

class RunToCompletion final : public ChartRunner {
public:
  RunToCompletion(const Model &model, const SystemOptions &options)
      : ChartRunner(model, options), lastVisit(model.states.size()),
        selectedAt(model.transitions.size()) {}

private:
  void forgetEvents() override {
    queue.clear();
    handled = 0;
    current = {};
  }
  void raise(Signal signal) override { queue.push_back(signal); }
  const Signal *findSignal(EventId event) const override {
    return event == current.event ? &current : nullptr;
  }

  void reactToStart() override { complete(); }

  void react(llvm::ArrayRef<Signal> signals, TransitionId expired) override {
    current = {};
    if (expired) {
      probeGuard(expired);
      if (isEnabled(expired))
        fire(expired);
    }
    for (Signal signal : signals)
      handle(signal);
    complete();
  }

  void handle(Signal signal) {
    current = signal;
    if (!select(signal.event))
      deferIfAsked(signal);
    fire(selected);
  }

  /// Takes eventless transitions, and then internal events, until there are none.
  void complete() {
    while (isRunning()) {
      if (plan.hasEventless && select(EventId()))
        fire(selected);
      else if (handled < queue.size())
        handle(queue[handled++]);
      else
        return;
      watchProgress(llvm::ArrayRef(queue).drop_front(handled));
    }
  }

  /// Finds the transitions to fire on `event`, or the eventless ones if it is absent.
  bool select(EventId event) {
    selected.clear();
    movers.clear();
    ++visit;
    const StateOrders *known = std::exchange(inputTakers, nullptr);
    if (event)
      active.find(known ? *known : plan.takersOf(event));
    else
      active.find(plan.takersOf(event), 0, [&](StateId state) {
        const EventlessReads &reads = plan.eventlessReadsOf(state);
        return !reads.hasVolatileWithin && isUnchanged(reads.within);
      });
    for (StateId leaf : active.innermost)
      if (TransitionId found = innermostEnabled(leaf, event))
        admit(found);
    std::erase_if(selected, [&](TransitionId id) { return selectedAt[id] != visit; });
    if (options.probes.hiding && !selected.empty())
      noteHidden(event);
    return !selected.empty();
  }

  bool isUnchanged(const BitSignature &bits) const {
    return machine.footprint && !machine.footprint->mayHaveWritten(bits);
  }

  /// Leaves out eventless ones that are known to be disabled.
  llvm::ArrayRef<Reaction> reactionsOf(StateId state, EventId event) const {
    const EventlessReads &reads = plan.eventlessReadsOf(state);
    if (!event && !reads.isVolatile && isUnchanged(reads.own))
      return {};
    return plan[state].reactionsTo(event);
  }

  TransitionId innermostEnabled(StateId state, EventId event) {
    // An ancestor that another region has climbed to has already had its say.
    for (; state && std::exchange(lastVisit[state], visit) != visit; state = plan[state].parent) {
      llvm::ArrayRef<Reaction> reactions = reactionsOf(state, event);
      for (const Reaction &reaction : reactions)
        probeGuard(reaction.transition);
      for (const Reaction &reaction : reactions) {
        // An `else` that comes last has just seen all other guards fail.
        bool isOpen = event && &reaction == &reactions.back() && model[reaction.transition].isElse;
        if (isOpen ? isTriggered(reaction.transition) : isEnabled(reaction.transition))
          return reaction.transition;
      }
      if (plan.deferred.capacity() != 0 && llvm::is_contained(model[state].deferred, event))
        break;
    }
    return {};
  }

  /// Of two that conflict, one from a descendant wins, and otherwise the earlier one.
  void admit(TransitionId candidate) {
    if (plan[candidate].domain) {
      // The movers leave separate states, in document order, so the rivals are the last of them.
      size_t kept = movers.size();
      for (; kept > 0 && plan.leaveCommonState(candidate, movers[kept - 1]); --kept)
        if (!plan.contains(model[movers[kept - 1]].source, model[candidate].source))
          return;
      for (; movers.size() > kept; movers.pop_back())
        selectedAt[movers.back()] = 0;
      movers.push_back(candidate);
    }
    selectedAt[candidate] = visit;
    selected.push_back(candidate);
  }

  void noteHidden(EventId event) {
    for (StateId state : active.states)
      for (const Reaction &reaction : reactionsOf(state, event)) {
        TransitionId loser = reaction.transition;
        if (selectedAt[loser] == visit || !wouldBeEnabled(loser))
          continue;
        auto winner = llvm::find_if(selected, [&](TransitionId id) {
          return plan.contains(state, model[id].source) || plan.leaveCommonState(id, loser);
        });
        if (winner != selected.end())
          machine.note(FactKind::Hidden, loser.index, winner->index);
      }
  }

  std::vector<Signal> queue;
  size_t handled = 0;
  Signal current;
  std::vector<TransitionId> selected;
  /// Those of them that leave a state.
  std::vector<TransitionId> movers;
  IdVector<StateId, uint64_t> lastVisit;
  IdVector<TransitionId, uint64_t> selectedAt;
  uint64_t visit = 0;
};

} // namespace

std::unique_ptr<ChartRunner> makeRunToCompletionRunner(const Model &model,
                                                       const SystemOptions &options) {
  return std::make_unique<RunToCompletion>(model, options);
}

} // namespace ambit
