// Synchronous steps on formulas.
#include "Proof/Encode/ChartEncoder.h"
#include "Semantics/Statechart/Claims.h"

namespace ambit {
namespace {

class SynchronousEncoder final : public ChartEncoder {
public:
  SynchronousEncoder(const ChartRunner &runner, const Probes &probes, StepRelation &relation,
                     FormulaSolver &solver)
      : ChartEncoder(runner, probes, relation, solver), rivals(model.transitions.size()) {
    for (EventId id : model.events.ids())
      if (model[id].kind == EventKind::Done)
        completions[id] = store.addCell(Never);
    for (TransitionId id : model.transitions.ids())
      inOrder.push_back(id);
    llvm::stable_sort(inOrder, [&](TransitionId a, TransitionId b) {
      return plan[model[a].source].order < plan[model[b].source].order;
    });
    Claims claims(model, plan);
    for (TransitionId id : inOrder) {
      if (store.isExhausted(inOrder.size()))
        break;
      claims.add(id);
      for (auto [position, other] : llvm::enumerate(inOrder))
        if (claims.conflictsWith(other) &&
            states.canCoincide(model[id].source, model[other].source))
          rivals[id].push_back(position);
      claims.remove(id);
    }
  }

private:
  void raise(EventId event, const SymbolicValue &arguments) override {
    if (model[event].kind == EventKind::Done)
      store[completions[event]] = Always;
    else
      addPresent({Always, event, arguments});
  }

  void reactToStart() override { reactToCompletions(); }

  void react(llvm::ArrayRef<SymbolicSignal> signals, TransitionId expired) override {
    setPresent(signals);
    std::vector<Firing> fired = runChainReaction(expired);
    for (const SymbolicSignal &signal : signals) {
      FormulaId isUnused = signal.occurs;
      for (auto [id, occurs] : fired)
        if (llvm::is_contained(llvm::map_range(plan[model[id].source].reactionsTo(signal.event),
                                               std::mem_fn(&Reaction::transition)),
                               id))
          isUnused = formulas.butNot(isUnused, occurs);
      store.when(isUnused, [&] { deferIfAsked(signal); });
    }
    reactToCompletions();
  }

  void reactToCompletions() {
    auto isAnyWaiting = [&] {
      FormulaId any = Never;
      for (auto [event, cell] : completions)
        any = formulas.either(any, store[cell]);
      return formulas.both(any, isRunning());
    };
    store.repeat(MaxEncodedRounds, isAnyWaiting, [&] {
      setPresent({});
      for (auto [event, cell] : completions)
        addPresent({std::exchange(store[cell], Never), event});
      runChainReaction({});
    });
  }

  /// Returns what has fired.
  std::vector<Firing> runChainReaction(TransitionId expired) {
    IdVector<CellId, FormulaId> startOfStep = store.cells;
    std::vector<Firing> candidates, enabled, fired;
    for (TransitionId id : inOrder)
      candidates.push_back(
          {id, !model[id].delay || id == expired ? states.isActive(model[id].source) : Never});
    auto isAnyEnabled = [&] {
      llvm::SaveAndRestore<decltype(code.past)> before(code.past, &startOfStep);
      enabled = candidates;
      for (Firing &each : enabled) {
        FormulaId isTried = formulas.both(each.occurs, isRunning());
        each.occurs = formulas.both(isTried, store.under(isTried, [&] {
          probeGuard(each.transition);
          return isEnabled(each.transition);
        }));
      }
      return anyOf(enabled);
    };
    // Each round uses up a source.
    store.repeat(model.states.size(), isAnyEnabled, [&] {
      std::vector<Firing> chosen = chooseMaximalSet(enabled);
      fire(chosen);
      llvm::append_range(fired, chosen);
      for (auto [id, occurs] : chosen)
        for (size_t rival : rivals[id])
          candidates[rival].occurs = formulas.butNot(candidates[rival].occurs, occurs);
    });
    return fired;
  }

  std::vector<Firing> chooseMaximalSet(llvm::ArrayRef<Firing> enabled) {
    std::vector<Firing> chosen = enabled;
    FormulaList passedOver;
    for (auto [position, each] : llvm::enumerate(chosen)) {
      FormulaId isContested = Never;
      for (size_t rival : rivals[each.transition])
        if (rival < position)
          each.occurs = formulas.butNot(each.occurs, chosen[rival].occurs);
        else if (rival > position)
          isContested = formulas.either(isContested, enabled[rival].occurs);
      isContested = formulas.both(each.occurs, isContested);
      passedOver.push_back(isContested == Never ? Never
                                                : formulas.both(isContested, store.choose()));
      each.occurs = formulas.butNot(each.occurs, passedOver.back());
    }
    for (auto [each, isLeftOut] : llvm::zip_equal(chosen, passedOver)) {
      for (size_t rival : rivals[each.transition])
        isLeftOut = formulas.butNot(isLeftOut, chosen[rival].occurs);
      relation.choicesFit = formulas.butNot(relation.choicesFit, store.here(isLeftOut));
    }
    return chosen;
  }

  /// The order of the candidates.
  std::vector<TransitionId> inOrder;
  /// The positions there of those that each conflicts with, itself included.
  IdVector<TransitionId, std::vector<size_t>> rivals;
  /// Whether each done event is waiting.
  std::map<EventId, CellId> completions;
};

} // namespace

std::unique_ptr<ChartEncoder> makeSynchronousEncoder(const ChartRunner &runner,
                                                     const Probes &probes, StepRelation &relation,
                                                     FormulaSolver &solver) {
  return std::make_unique<SynchronousEncoder>(runner, probes, relation, solver);
}

} // namespace ambit
