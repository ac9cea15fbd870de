// RunToCompletion on formulas.
#include "Proof/Encode/ChartEncoder.h"

namespace ambit {
namespace {

class RunToCompletionEncoder final : public ChartEncoder {
public:
  RunToCompletionEncoder(const ChartRunner &runner, const Probes &probes, StepRelation &relation,
                         FormulaSolver &solver)
      : ChartEncoder(runner, probes, relation, solver) {}

private:
  /// The queue holds each event that may have been raised, and skips those that were not.
  struct Raised {
    SymbolicSignal signal;
    /// How many internal events in a row have led to it.
    unsigned generation;
  };

  void raise(EventId event, const SymbolicValue &arguments) override {
    queue.push_back({{store.here(), event, arguments}, generation});
  }

  void reactToStart() override { complete(); }

  void react(llvm::ArrayRef<SymbolicSignal> signals, TransitionId expired) override {
    setPresent({});
    if (expired) {
      probeGuard(expired);
      fire(Firing{expired, isEnabled(expired)});
    }
    for (const SymbolicSignal &signal : signals)
      handle(signal);
    complete();
  }

  void handle(const SymbolicSignal &signal) {
    setPresent(SymbolicSignal{Always, signal.event, signal.arguments});
    std::vector<Firing> selected = select(signal.event);
    store.when(formulas.negation(anyOf(selected)), [&] { deferIfAsked(signal); });
    fire(selected);
  }

  void complete() {
    takeEventless();
    while (!queue.empty() && !store.isExhausted()) {
      Raised next = takeRaised();
      FormulaId occurs = formulas.both(next.signal.occurs, isRunning());
      llvm::SaveAndRestore later(generation, next.generation + 1);
      if (generation > MaxEncodedRounds)
        store.giveUpIf(occurs);
      else if (next.generation == 0 || store.mayHold(occurs))
        store.when(occurs, [&] {
          handle(next.signal);
          takeEventless();
        });
    }
    queue.clear();
  }

  /// Neighbours that are the same event, and never both raised, are handled as one.
  Raised takeRaised() {
    Raised first = std::move(queue.front());
    for (queue.pop_front(); !queue.empty(); queue.pop_front()) {
      const auto &[occurs, event, arguments] = queue.front().signal;
      if (event != first.signal.event || store.mayHold(formulas.both(occurs, first.signal.occurs)))
        break;
      first.signal.occurs = formulas.either(first.signal.occurs, occurs);
      for (auto [joined, own] : llvm::zip_equal(first.signal.arguments, arguments))
        joined = formulas.choice(occurs, own, joined);
    }
    return first;
  }

  void takeEventless() {
    if (!plan.hasEventless)
      return;
    std::vector<Firing> selected;
    auto isAnySelected = [&] {
      selected = store.under(isRunning(), [&] { return select({}); });
      return formulas.both(anyOf(selected), isRunning());
    };
    store.repeat(MaxEncodedRounds, isAnySelected, [&] { fire(selected); });
  }

  /// The transitions to fire on `event`, or the eventless ones if it is absent.
  std::vector<Firing> select(EventId event) {
    std::vector<Firing> selected = offersWithin(RootState, event);
    std::erase_if(selected, [](const Firing &offer) { return !offer.transition; });
    for (size_t at = 0; at < selected.size() && !store.isExhausted(at); ++at)
      admit(selected[at], llvm::MutableArrayRef(selected).take_front(at));
    if (probes.hiding)
      noteHidden(event, selected);
    return selected;
  }

  /// What the basic states within `state` offer, in their order. An offer without a transition is
  /// the turn of one that has found none so far.
  std::vector<Firing> offersWithin(StateId state, EventId event) {
    std::vector<Firing> offers;
    auto add = [&](Firing offer) {
      if (!offers.empty() && !offer.transition && !offers.back().transition)
        offers.back().occurs = formulas.either(offers.back().occurs, offer.occurs);
      else if (offer.occurs != Never)
        offers.push_back(offer);
    };
    FormulaId lastTurn = plan[state].children.empty() ? states.isActive(state) : Never;
    bool hasOwnOffers = false;
    for (StateId child : plan[state].children) {
      std::vector<Firing> inner = offersWithin(child, event);
      hasOwnOffers |= inner.size() != 1 || inner.front().transition ||
                      inner.front().occurs != states.isActive(child);
      // Only one alternative is active, so their last turns can be one.
      if (!plan[state].isParallel && !inner.empty() && !inner.back().transition) {
        lastTurn = formulas.either(lastTurn, inner.back().occurs);
        inner.pop_back();
      }
      for (Firing offer : inner)
        add(offer);
    }
    if (!hasOwnOffers) {
      offers.clear();
      lastTurn = states.isActive(state);
    }
    add({{}, lastTurn});
    return answer(state, event, offers);
  }

  /// The state has its say at the first turn that comes to it.
  std::vector<Firing> answer(StateId state, EventId event, llvm::ArrayRef<Firing> offers) {
    bool defers = plan.deferred.capacity() != 0 && llvm::is_contained(model[state].deferred, event);
    llvm::ArrayRef<Reaction> reactions = plan[state].reactionsTo(event);
    if (reactions.empty() && !defers)
      return offers;
    FormulaId isAsked = Never, isUnanswered = Always;
    for (const Firing &offer : offers)
      isAsked = offer.transition ? isAsked : formulas.either(isAsked, offer.occurs);
    std::vector<Firing> own, answered;
    store.under(isAsked, [&] {
      for (const Reaction &reaction : reactions) {
        TransitionId id = reaction.transition;
        probeGuard(id);
        FormulaId enabled = store.under(isUnanswered, [&] { return isEnabled(id); });
        own.push_back({id, formulas.both(isUnanswered, enabled)});
        isUnanswered = formulas.butNot(isUnanswered, enabled);
      }
    });
    own.push_back({{}, defers ? Never : isUnanswered});
    FormulaId wasAsked = Never;
    for (const Firing &offer : offers) {
      if (offer.transition) {
        answered.push_back(offer);
        continue;
      }
      for (auto [id, isTaken] : own)
        if (FormulaId occurs = formulas.both(formulas.butNot(offer.occurs, wasAsked), isTaken);
            occurs != Never)
          answered.push_back({id, occurs});
      wasAsked = formulas.either(wasAsked, offer.occurs);
    }
    return answered;
  }

  /// Of two that conflict, one from a descendant wins, and otherwise the earlier one.
  void admit(Firing &candidate, llvm::MutableArrayRef<Firing> earlier) {
    StateId source = model[candidate.transition].source;
    auto rivals = llvm::make_filter_range(earlier, [&](const Firing &other) {
      StateId from = model[other.transition].source;
      return plan.leaveCommonState(candidate.transition, other.transition) && from != source &&
             states.canCoincide(from, source);
    });
    for (const Firing &rival : rivals)
      if (!plan.contains(model[rival.transition].source, source))
        candidate.occurs = formulas.butNot(candidate.occurs, rival.occurs);
    for (Firing &rival : rivals)
      if (plan.contains(model[rival.transition].source, source))
        rival.occurs = formulas.butNot(rival.occurs, candidate.occurs);
  }

  void noteHidden(EventId event, llvm::ArrayRef<Firing> selected) {
    for (StateId state : model.states.ids())
      for (const Reaction &reaction : plan[state].reactionsTo(event)) {
        TransitionId loser = reaction.transition;
        FormulaId isSelected = Never, hasWinner = Never;
        for (auto [id, occurs] : selected)
          if (id == loser)
            isSelected = formulas.either(isSelected, occurs);
          else if (states.canCoincide(state, model[id].source) &&
                   (plan.contains(state, model[id].source) || plan.leaveCommonState(id, loser)))
            hasWinner = formulas.either(hasWinner, occurs);
        FormulaId loses =
            formulas.butNot(formulas.both(states.isActive(state), hasWinner), isSelected);
        store.under(loses, [&] {
          store.note({FactKind::Hidden, loser.index}, isEnabled(loser, /*probing=*/true));
        });
      }
  }

  std::deque<Raised> queue;
  unsigned generation = 0;
};

} // namespace

std::unique_ptr<ChartEncoder> makeRunToCompletionEncoder(const ChartRunner &runner,
                                                         const Probes &probes,
                                                         StepRelation &relation,
                                                         FormulaSolver &solver) {
  return std::make_unique<RunToCompletionEncoder>(runner, probes, relation, solver);
}

} // namespace ambit
