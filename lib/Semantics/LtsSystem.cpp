#include "Semantics/LtsSystem.h"

#include "Semantics/Machine.h"

#include <numeric>

namespace ambit {
namespace {

class LtsSystem final : public TransitionSystem, Inspector, Host {
public:
  LtsSystem(const Model &model, SystemOptions options)
      : TransitionSystem(model, std::move(options)), firstMove(model.states.size() + 1),
        stateProjector(model, *this) {
    views = {this, &stateProjector};
    for (const Transition &transition : model.transitions) {
      ++firstMove[transition.source.index + 1];
      if (transition.style == LabelStyle::Annotated)
        annotated = true;
      if (transition.trigger.empty())
        outputsAreSteps = true;
    }
    std::partial_sum(firstMove.begin(), firstMove.end(), firstMove.begin());
    moves.resize(model.transitions.size());
    std::vector<uint32_t> next = firstMove;
    for (TransitionId id : model.transitions.ids())
      moves[next[model[id].source.index]++].transition = id;
  }

  void start(Steps &steps) override {
    StateId initial = model()[RootState].initial.front();
    add(steps, table.intern(Fact{FactKind::Entered, initial.index}), initial);
  }

  void successors(Config config, Steps &steps) override {
    // Listing comes to the states in no order, and would miss the cache at each transition.
    if (++listedStates == ManyStates)
      fillIn(moves);
    for (Move &move : movesFrom(config))
      take(move, steps);
    if (options().probes.ignoredInputs)
      for (EventId event : model().events.ids())
        if (model()[event].kind == EventKind::Input && movesOn(config, event).empty())
          ignore(config, Fact{FactKind::Input, event.index}, steps);
  }

  void step(Config config, Facts stimulus, Steps &steps, Trace *) override {
    size_t before = steps.size();
    EventId trigger = stimulus.empty() ? EventId() : stimulus.front().event();
    if (!hasFact(stimulus, FactKind::Wait))
      for (Move *move : movesOn(config, trigger))
        take(*move, steps);
    if (steps.size() == before)
      ignore(config, stimulus, steps);
  }

  std::vector<StateId> activeStates(Config config) const override { return {StateId(*config)}; }

  std::vector<std::string> stateNames(Config config) const override {
    return {model()[StateId(*config)].name};
  }

  bool isFinal(Config config) const override {
    return model()[StateId(*config)].kind == StateKind::Final ||
           (annotated && firstMove[*config] == firstMove[*config + 1]);
  }

  Evaluation evaluate(ExprId condition, Config config) override {
    if (!machine)
      machine = std::make_unique<Machine>(model(), static_cast<Host &>(*this), options());
    current = StateId(*config);
    return machine->evaluate(condition);
  }

  Determinism determinism() const override {
    auto isCondition = [](const Event &event) { return event.kind == EventKind::Condition; };
    if (outputsAreSteps || llvm::any_of(model().events, isCondition))
      return Determinism::Unknown;
    IdVector<EventId, StateId> lastSource(model().events.size());
    for (StateId state : model().states.ids())
      for (uint32_t at = firstMove[state.index]; at < firstMove[state.index + 1]; ++at)
        if (std::exchange(lastSource[triggerOf(moves[at])], state) == state)
          return Determinism::Unknown;
    return Determinism::OneTransition;
  }

private:
  static constexpr size_t ManyStates = 4096;

  struct Move {
    TransitionId transition;
    /// These are filled in when they are first needed, since a mutant takes few of its moves.
    EventId trigger;
    StateId target;
    bool hasOutputs = false;
    LabelId label;
  };

  bool isActive(StateId state, bool) const override { return state == current; }

  EventId triggerOf(const Move &move) const {
    const Transition &transition = model()[move.transition];
    return transition.trigger.empty() ? EventId() : transition.trigger[0][0].event;
  }

  void fillIn(llvm::MutableArrayRef<Move> some) const {
    for (Move &move : some) {
      const Transition &transition = model()[move.transition];
      move.trigger = triggerOf(move);
      move.target = transition.targets[0];
      move.hasOutputs = !transition.action.empty();
    }
  }

  llvm::MutableArrayRef<Move> movesFrom(Config config) {
    llvm::MutableArrayRef<Move> own(moves.data() + firstMove[*config],
                                    moves.data() + firstMove[*config + 1]);
    if (!own.empty() && !own.front().target)
      fillIn(own);
    return own;
  }

  llvm::ArrayRef<Move *> movesOn(Config config, EventId trigger) {
    if (byTrigger.empty())
      byTrigger.resize(moves.size());
    llvm::MutableArrayRef<Move *> own(byTrigger.data() + firstMove[*config],
                                      byTrigger.data() + firstMove[*config + 1]);
    if (!own.empty() && !own.front()) {
      std::iota(own.begin(), own.end(), movesFrom(config).data());
      std::ranges::sort(own, {}, [](Move *move) { return std::pair(move->trigger, move); });
    }
    auto found = std::ranges::equal_range(own, trigger, {}, &Move::trigger);
    return {found.begin(), found.end()};
  }

  static void add(Steps &steps, LabelId label, StateId target) {
    Word word = target.index;
    steps.add(label, &word);
  }

  void take(Move &move, Steps &steps) {
    if (!move.label)
      move.label = makeLabel(move);
    add(steps, move.label, move.target);
  }

  LabelId makeLabel(const Move &move) {
    const Transition &transition = model()[move.transition];
    llvm::SmallVector<Fact, 8> facts;
    if (move.trigger) {
      bool isCondition = model()[move.trigger].kind == EventKind::Condition;
      facts.push_back({isCondition ? FactKind::Condition : FactKind::Input, move.trigger.index});
    }
    if (options().probes.guards)
      facts.push_back({FactKind::Guard, move.transition.index, 1});
    if (options().probes.exits)
      facts.push_back({FactKind::Exited, transition.source.index});
    facts.push_back({FactKind::Fired, move.transition.index});
    if (move.hasOutputs)
      for (StmtId emit : transition.action)
        facts.push_back({FactKind::Output, model()[emit].subject});
    facts.push_back({FactKind::Entered, move.target.index});
    return table.append(facts);
  }

  void ignore(Config config, Facts stimulus, Steps &steps) {
    llvm::SmallVector<Fact, 4> facts(stimulus);
    facts.push_back({FactKind::Ignored});
    steps.add(table.intern(facts), config);
  }

  std::vector<uint32_t> firstMove;
  std::vector<Move> moves;
  /// Laid out like `moves`. A state's are sorted when it first gets a stimulus.
  std::vector<Move *> byTrigger;
  size_t listedStates = 0;
  bool annotated = false;
  StateProjector stateProjector;
  std::unique_ptr<Machine> machine;
  StateId current;
};

} // namespace

std::unique_ptr<TransitionSystem> makeLtsSystem(const Model &model, SystemOptions options) {
  return std::make_unique<LtsSystem>(model, std::move(options));
}

} // namespace ambit
