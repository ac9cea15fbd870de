#include "Semantics/GuardProbe.h"

#include "IR/Clauses.h"

namespace ambit {

Boundaries compileBoundaries(Machine &machine, ExprId guard) {
  Boundaries boundaries;
  for (ExprId comparison : comparisonsOf(machine.model, guard))
    for (int64_t difference : {-1, 0, 1})
      boundaries.emplace_back(Fact{FactKind::Boundary, comparison.index, difference},
                              machine.compiler.compileDifference(comparison, difference));
  return boundaries;
}

GuardProbe::GuardProbe(Machine &machine, const Probes &probes, TransitionId transition)
    : transition(transition) {
  // A Guard fact has room for this many.
  constexpr size_t MaxProbedClauses = 62;
  ExprId guard = machine.model[transition].guard;
  if (probes.clauses)
    for (ExprId clause : clausesOf(machine.model, guard))
      if (clauses.size() < MaxProbedClauses)
        clauses.push_back(machine.compiler.compile(clause));
  if (probes.boundaries)
    boundaries = compileBoundaries(machine, guard);
  if (!probes.values)
    return;
  for (ValueSiteId site : machine.valueSites->ofGuard(transition)) {
    ExprId comparison = (*machine.valueSites)[site].expr;
    Equality &equality = equalities.emplace_back();
    for (auto [part, truth] : decidingContextOf(machine.model, guard, comparison))
      equality.context.emplace_back(machine.compiler.compile(part), truth);
    equality.sides = machine.compiler.compileSides(comparison, site.index);
  }
}

void GuardProbe::note(Machine &machine, bool outcome) const {
  int64_t value = outcome;
  for (auto [position, clause] : llvm::enumerate(clauses))
    value |= int64_t{machine.probe(clause)} << (position + 1);
  machine.note(FactKind::Guard, transition.index, value);
  for (const auto &[fact, test] : boundaries)
    if (machine.probe(test))
      machine.facts.push_back(fact);
  auto isAsNeeded = [&](auto part) { return machine.probe(part.first) == part.second; };
  for (const auto &[context, sides] : equalities)
    if (llvm::all_of(context, isAsNeeded))
      machine.probe(sides);
}

} // namespace ambit
