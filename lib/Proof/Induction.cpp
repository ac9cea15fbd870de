#include "Proof/Induction.h"

#include "Semantics/Statechart/ChartRunner.h"
#include "Support/BreadthFirst.h"

namespace ambit {

Induction::Induction(const StepRelation &relation, FormulaSolver &solver)
    : relation(relation), formulas(relation.formulas), solver(solver),
      inputs(relation.parts.size()) {
  for (const StepRelation::Part &part : relation.parts)
    later.push_back(formulas.freshVariable(formulas[part.now].range));
  for (FormulaId whole : {relation.isLegal, relation.stimulusFits, relation.choicesFit})
    for (FormulaId rule : formulas.conjunctsOf(whole))
      rules.push_back({rule, partsIn(rule)});
}

std::vector<size_t> Induction::partsIn(llvm::ArrayRef<FormulaId> roots) const {
  std::vector<size_t> parts;
  FormulaList below = formulas.closure(roots);
  solver.spend(below.size());
  for (FormulaId each : below)
    if (std::optional<size_t> part = relation.partOf(each))
      parts.push_back(*part);
  return parts;
}

Cone Induction::coneOf(llvm::ArrayRef<FormulaId> roots) const {
  BreadthFirst<size_t, OnceEachIndex> search(OnceEachIndex(relation.parts.size()));
  search.reachAll(partsIn(roots));
  // What the tester holds back on bears on any part.
  if (relation.isAssumed != Always)
    search.reachAll(partsIn(relation.isAssumed));
  while (std::optional<size_t> part = search.next()) {
    std::optional<std::vector<size_t>> &read = inputs[*part];
    if (!read)
      read = partsIn(relation.parts[*part].next);
    search.reachAll(*read);
    // The rules of the structure tie a state to the others through its parent.
    if (StateId state = relation.parts[*part].state; state && state != RootState)
      search.reach(*relation.partOf(relation.isActive[relation.runner->plan[state].parent]));
  }
  return {std::move(search.filter.seen)};
}

FormulaList Induction::touching(llvm::ArrayRef<Known> truths, const Cone &cone) {
  FormulaList found;
  for (const auto &[truth, parts] : truths)
    if (llvm::any_of(parts, [&](size_t part) { return cone.parts[part]; }))
      found.push_back(truth);
  return found;
}

FormulaList Induction::background(const Cone &cone) const {
  FormulaList truths = touching(rules, cone);
  llvm::append_range(truths, touching(lemmas, cone));
  return truths;
}

FormulaList Induction::step(const Cone &cone) const {
  FormulaList truths = background(cone);
  if (cone.isWhole)
    truths.push_back(relation.succeeds());
  for (size_t part : cone.parts.set_bits())
    truths.push_back(formulas.equal(later[part], relation.parts[part].next));
  return truths;
}

SymbolicMachine Induction::machineOf(const Cone &cone) const {
  SymbolicMachine machine;
  std::vector<int64_t> initial = relation.valuesIn(nullptr);
  for (size_t part : cone.parts.set_bits()) {
    machine.variables.push_back(relation.parts[part].now);
    machine.initial.push_back(formulas.number(initial[part]));
    machine.next.push_back(relation.parts[part].next);
  }
  machine.constraint =
      formulas.both(formulas.all(background(cone)), cone.isWhole ? relation.succeeds() : Always);
  return machine;
}

FormulaId Induction::afterStep(FormulaId truth) const {
  return formulas.substitute(truth, [&](FormulaId now) { return later[*relation.partOf(now)]; })[0];
}

bool Induction::rulesOut(FormulaId unwanted) {
  FormulaList truths = background(coneOf(unwanted));
  truths.push_back(unwanted);
  return solver.checkAlone(truths) == FormulaSolver::Answer::Impossible;
}

bool Induction::admit(llvm::ArrayRef<FormulaId> candidates, const Cone &cone) {
  FormulaId all = formulas.all(candidates);
  if (!relation.isAboutConfiguration(all))
    return false;
  std::vector<int64_t> initial = relation.valuesIn(nullptr);
  auto atFirst = [&](FormulaId now) { return formulas.number(initial[*relation.partOf(now)]); };
  if (formulas.substitute(all, atFirst).front() != Always)
    return false;
  FormulaList truths = step(cone);
  truths.insert(truths.end(), {all, formulas.negation(afterStep(all))});
  if (solver.checkAlone(truths) != FormulaSolver::Answer::Impossible)
    return false;
  for (FormulaId candidate : candidates)
    if (std::ranges::find(lemmas, candidate, &Known::truth) == lemmas.end())
      lemmas.push_back({candidate, partsIn(candidate)});
  return true;
}

std::optional<FormulaList> Induction::leastLemmasAgainst(const FormulaList &facts,
                                                         const FormulaList &candidates) {
  solver.reset();
  for (FormulaId fact : facts)
    solver.require(fact);
  if (solver.check(candidates) != FormulaSolver::Answer::Impossible)
    return std::nullopt;
  FormulaList needed = solver.conflict();
  for (size_t at = needed.size(); at-- > 0;) {
    FormulaList others = needed;
    others.erase(others.begin() + at);
    if (solver.check(others) == FormulaSolver::Answer::Impossible)
      needed = others;
  }
  return needed;
}

FormulaList Induction::reasonsAgainst(FormulaId unwanted) {
  FormulaList facts = touching(rules, whole()), candidates = touching(lemmas, coneOf(unwanted));
  // That it is a lemma itself would explain nothing.
  std::erase(candidates, formulas.negation(unwanted));
  facts.push_back(unwanted);
  FormulaList direct = leastLemmasAgainst(facts, candidates).value_or(FormulaList());
  // Several lemmas that imply it mostly spell it out. Those that keep it true say more.
  if (direct.size() == 1 || !relation.isAboutConfiguration(unwanted))
    return direct;
  facts.back() = formulas.negation(unwanted);
  facts.insert(facts.end(), {relation.succeeds(), afterStep(unwanted)});
  for (size_t part : partsIn(unwanted))
    facts.push_back(formulas.equal(later[part], relation.parts[part].next));
  return leastLemmasAgainst(facts, candidates).value_or(direct);
}

} // namespace ambit
