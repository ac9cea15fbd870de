#include "Semantics/Statechart/Shortcuts.h"

#include "IR/Walk.h"

namespace ambit {

Shortcuts::Shortcuts(ChartRunner &runner, const SystemOptions &options)
    : runner(runner), model(runner.machine.model), plan(runner.plan),
      leavesQuietly(model.states.size(), true) {
  Probes probes = options.probes;
  // Only a contested input can hide a transition, and such an input is always run in full.
  bool watchesHiding = std::exchange(probes.hiding, false);
  allowed = !probes.any() && !plan.hasEventless && plan.deferred.capacity() == 0 &&
            model.assumptions.empty() &&
            llvm::none_of(runner.properties.mentions, [](auto &each) { return each.guard; }) &&
            !hasOpaqueTypes(model) &&
            llvm::none_of(model.exprs, [](const Expr &e) { return e.kind == ExprKind::NotYet; });
  for (uint32_t index = model.states.size(); --index > 0;) {
    StateId id(index);
    const StatePlan &state = plan[id];
    if (state.exit || state.exited || !state.timed.empty() || !state.histories.empty() ||
        !leavesQuietly[id])
      leavesQuietly[id] = leavesQuietly[state.parent] = false;
  }
  IdVector<StateId, std::vector<InputIndex::Entry>> byState(model.states.size());
  for (StateId id : model.states.ids()) {
    for (auto [input, transition, patterns] : plan[id].reactions) {
      if (!input || model[input].kind != EventKind::Input)
        continue;
      llvm::ArrayRef<Reaction> siblings = plan[id].reactionsTo(input);
      bool isLast = siblings.back().patterns == patterns;
      bool unrivalled = siblings.size() == 1;
      if (arrows.empty() || arrows.back().isLast)
        byState[id].push_back({input, static_cast<uint32_t>(arrows.size())});
      arrows.push_back({.guard = plan[transition].guard,
                        .action = plan[transition].action,
                        .transition = transition,
                        .isSimple = allowed && (unrivalled || !watchesHiding) &&
                                    (isLast || !model[transition].isElse) &&
                                    isSimple(transition, input),
                        .isLast = isLast});
    }
  }
  inputs.emplace(plan, byState, model.events.size());
  for (bool startsInput = true; Arrow & arrow : arrows)
    if (std::exchange(startsInput, arrow.isLast))
      findFootprint(&arrow);
}

void Shortcuts::findFootprint(Arrow *first) const {
  constexpr unsigned MaxFootprintBits = 5;
  Machine &machine = runner.machine;
  std::set<BitAddress> bits;
  bool isKnown = true;
  auto visit = [&](auto &self, ExprId id) -> void {
    const Expr &expr = model[id];
    std::optional<Place> place = machine.compiler.fixedPlace(id);
    if (!place) {
      isKnown &=
          !llvm::is_contained({ExprKind::Variable, ExprKind::InState, ExprKind::Call}, expr.kind);
      for (ExprId operand : expr.operands)
        self(self, operand);
    } else if (place->space == Space::State) {
      for (uint32_t bit = 0; bit < std::min(machine.layout.size(expr.type), MaxFootprintBits + 1);
           ++bit)
        bits.insert(place->address + bit);
    }
  };
  for (const Arrow *arrow = first; arrow == first || !arrow[-1].isLast; ++arrow) {
    const Transition &transition = model[arrow->transition];
    if (transition.guard)
      visit(visit, transition.guard);
    walkStmts(model, transition.action, [&](StmtId id) {
      for (ExprId operand : model[id].operands)
        visit(visit, operand);
    });
  }
  if (!isKnown || bits.empty() || bits.size() > MaxFootprintBits ||
      *bits.begin() / WordBits != *bits.rbegin() / WordBits)
    return;
  first->footprintWord = *bits.begin() / WordBits;
  for (BitAddress bit : bits)
    first->footprint |= Word{1} << bit % WordBits;
}

bool Shortcuts::isSimple(TransitionId id, EventId input) const {
  const Transition &transition = model[id];
  if (!model[input].parameters.empty() || !hasPlainAction(transition.action))
    return false;
  StateId domain = plan[id].domain;
  if (!domain)
    return true;
  // What changes must lie in one word.
  BitSpan span = plan[domain].span;
  if (span.address / WordBits != (span.end() - 1) / WordBits)
    return false;
  StateId left = transition.source;
  while (left != domain && plan[left].parent != domain)
    left = plan[left].parent;
  return leavesQuietly[left];
}

/// Whether the action adds the same facts whenever it runs, and does not look at the states.
bool Shortcuts::hasPlainAction(const Block &action) const {
  bool plain = true;
  walkStmts(model, action, [&](StmtId id) {
    const Stmt &stmt = model[id];
    if (stmt.kind == StmtKind::Emit)
      plain &= model[stmt.event()].kind == EventKind::Output && stmt.operands.empty() &&
               llvm::is_contained(action, id);
    else
      plain &= !llvm::is_contained(
          {StmtKind::Either, StmtKind::Send, StmtKind::Cancel, StmtKind::Call}, stmt.kind);
  });
  walkExprs(model, action, [&](ExprId id) {
    plain &=
        !llvm::is_contained({ExprKind::InState, ExprKind::Call, ExprKind::Choice}, model[id].kind);
  });
  return plain;
}

bool Shortcuts::isQuiet(StateId id) const {
  const StatePlan &state = plan[id];
  return !state.entry && !state.initialAction && !state.entered && state.timed.empty() &&
         state.histories.empty() && model[id].kind != StateKind::Final;
}

void Shortcuts::addSteps(Config config, Steps &steps, const LabelTable &labels,
                         llvm::function_ref<void(EventId)> runInFull) {
  inputs->forEach(config, [&](InputIndex::Entry entry) {
    Arrow *arrow = entry.handler == InputIndex::Contested ? nullptr : &arrows[entry.handler];
    if (arrow && arrow->label && !arrow->guard && !arrow->action) {
      Patch patch = arrow->patch;
      steps.add(arrow->label, config)[patch.word] = (config[patch.word] & patch.keep) | patch.set;
    } else if (!arrow ||
               !(tryRemembered(config, *arrow, steps) || tryGuarded(config, *arrow, steps))) {
      size_t before = steps.size();
      runInFull(entry.input);
      if (arrow && steps.size() == before + 1)
        learn(arrow, steps, labels);
    }
  });
}

inline bool Shortcuts::tryRemembered(Config config, const Arrow &first, Steps &steps) const {
  Word before = config[first.footprintWord] & first.footprint;
  for (const Arrow::Outcome &outcome : first.outcomes) {
    if (outcome.before != before)
      continue;
    if (const Arrow *taken = outcome.taken) {
      Word *target = steps.add(taken->label, config);
      target[first.footprintWord] ^= before ^ outcome.after;
      target[taken->patch.word] =
          (target[taken->patch.word] & taken->patch.keep) | taken->patch.set;
    }
    return true;
  }
  return false;
}

bool Shortcuts::tryGuarded(Config config, Arrow &first, Steps &steps) {
  Machine &machine = runner.machine;
  const Arrow *arrow = &first;
  auto remember = [&](const Arrow *taken) {
    if (first.footprint != 0)
      first.outcomes.push_back({config[first.footprintWord] & first.footprint,
                                machine.memory()[first.footprintWord] & first.footprint, taken});
    return true;
  };
  if (!arrow->isSimple)
    return false;
  runner.load(config);
  while (arrow->guard && !machine.run(arrow->guard)) {
    if (machine.fault || machine.dependsOnFreeValues())
      return false;
    if (arrow->isLast)
      return remember(nullptr);
    if (!(++arrow)->isSimple)
      return false;
  }
  if (!arrow->label)
    return false;
  machine.run(arrow->action);
  if (machine.fault || machine.dependsOnFreeValues())
    return false;
  Word &changed = steps.add(arrow->label, machine.memory())[arrow->patch.word];
  changed = (changed & arrow->patch.keep) | arrow->patch.set;
  return remember(arrow);
}

void Shortcuts::learn(Arrow *arrow, const Steps &steps, const LabelTable &labels) {
  LabelId label = steps.label(steps.size() - 1);
  Facts facts = labels[label];
  if (!allowed || !labels.isArc(label) || hasFact(facts, FactKind::Sensor) ||
      !hasFact(facts, FactKind::Fired))
    return;
  TransitionId fired = factsOf(facts, FactKind::Fired).begin()->transition();
  while (arrow->transition != fired && !arrow->isLast)
    ++arrow;
  if (arrow->transition != fired || !arrow->isSimple)
    return;
  for (const Fact &entered : factsOf(facts, FactKind::Entered))
    arrow->isSimple &= isQuiet(entered.state());
  if (!arrow->isSimple || hasFact(facts, FactKind::Restored))
    return;
  arrow->label = label;
  if (StateId domain = plan[fired].domain) {
    BitSpan span = plan[domain].span;
    Word mask = (~Word{0} >> (WordBits - span.size)) << span.address % WordBits;
    uint32_t word = span.address / WordBits;
    arrow->patch = {word, ~mask, steps.target(steps.size() - 1)[word] & mask};
  }
}

} // namespace ambit
