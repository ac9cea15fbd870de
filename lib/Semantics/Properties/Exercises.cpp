#include "Semantics/Properties/Exercises.h"

#include "IR/Calls.h"

namespace ambit {

FactList factsBearingOn(const Model &model, const Invariant &invariant) {
  std::set<VariableId> variables;
  std::set<StateId> states;
  walkThroughCalls(model, invariant.condition, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Variable || expr.kind == ExprKind::Exported)
      variables.insert(expr.variable());
    if (expr.kind == ExprKind::InState)
      states.insert(expr.state());
  });
  auto stores = [&](const Block &block) {
    return llvm::any_of(storedBy(model, block), [&](auto id) { return variables.contains(id); });
  };
  FactList facts;
  for (TransitionId id : model.transitions.ids())
    if (const Transition &transition = model[id];
        stores(transition.action) ||
        (!transition.targets.empty() && stores(model[transition.source].exit)))
      facts.push_back({FactKind::Fired, id.index});
  for (StateId id : model.states.ids())
    if (id != RootState && (states.contains(id) || stores(model[id].entry)))
      facts.push_back({FactKind::Entered, id.index});
  return facts;
}

ExerciseFinder::ExerciseFinder(const Model &model) : model(model), tracker(model) {
  for (InvariantId id : model.invariants.ids()) {
    FactList facts = factsBearingOn(model, model[id]);
    for (const Fact &fact : facts)
      invariantsOf[fact].push_back(id);
    if (facts.empty())
      constantInvariants.push_back(id);
  }
}

std::vector<Exercise> ExerciseFinder::find(const Run &run) {
  std::vector<Exercise> found;
  std::set<PropertyId> properties;
  std::set<InvariantId> invariants;
  auto addInvariants = [&](llvm::ArrayRef<InvariantId> ids, size_t step) {
    for (InvariantId id : ids)
      if (invariants.insert(id).second)
        found.push_back({{}, id, step});
  };
  addInvariants(constantInvariants, 0);
  Obligations obligations;
  size_t all = model.properties.size() + model.invariants.size();
  for (size_t step = 0; step < run.size() && found.size() < all; ++step) {
    for (const Fact &fact : run.facts(step))
      if (auto entry = invariantsOf.find(fact); entry != invariantsOf.end())
        addInvariants(entry->second, step);
    tracker.advance(obligations, run.facts(step), [&](uint32_t trigger, auto outcome) {
      PropertyId id = tracker.mentions[trigger].property;
      if (outcome == PropertyTracker::Outcome::Settled && properties.insert(id).second)
        found.push_back({id, {}, step});
    });
  }
  return found;
}

} // namespace ambit
