#include "Proof/Prover.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

bool Prover::followsByInduction(FormulaId unwanted) {
  if (induction.rulesOut(unwanted))
    return true;
  FormulaId lemma = induction.formulas.negation(unwanted);
  return induction.admit(lemma, induction.coneOf(lemma));
}

bool Prover::findRanges(const Cone &cone) {
  if (llvm::any_of(analysed, [&](const Cone &done) { return done.contains(cone); }))
    return false;
  if (!ranges || !ranges->cone.contains(cone))
    ranges.emplace(induction, cone, samples);
  // Half is left for admitting the ranges, and for the next method.
  FormulaSolver &solver = induction.solver;
  Work left = solver.workLimit - std::min(solver.workLimit, solver.work());
  if (llvm::SaveAndRestore limit(solver.workLimit, solver.work() + left / 2); !ranges->run())
    return false;
  if (!induction.admit(ranges->lemmas(), ranges->cone))
    return false;
  analysed.push_back(ranges->cone);
  ranges.reset();
  return true;
}

FormulaSolver::Answer Prover::askSpacer(FormulaId unwanted, const Cone &cone) {
  // No invariant bears on it.
  if (cone.parts.none())
    return FormulaSolver::Answer::Possible;
  Formulas &formulas = induction.formulas;
  auto [answer, invariant] = induction.solver.findInvariant(
      induction.machineOf(cone), formulas.both(formulas.all(induction.background(cone)), unwanted));
  if (answer != FormulaSolver::Answer::Impossible)
    return answer;
  return induction.admit(formulas.conjunctsOf(invariant), cone) && induction.rulesOut(unwanted)
             ? answer
             : FormulaSolver::Answer::Unknown;
}

FormulaSolver::Answer Prover::refute(FormulaId unwanted, Method method, bool ifSuccessful) {
  using enum FormulaSolver::Answer;
  Cone cone = induction.coneOf(unwanted);
  if (followsByInduction(unwanted) ||
      (method >= Method::Ranges && findRanges(cone) && followsByInduction(unwanted)))
    return Impossible;
  if (method < Method::Spacer)
    return Unknown;
  if (!needingWhole.contains(unwanted)) {
    if (FormulaSolver::Answer answer = askSpacer(unwanted, cone); answer != Possible)
      return answer;
    needingWhole.insert(unwanted);
  }
  const StepRelation &relation = induction.relation;
  if (ifSuccessful && !relation.isAboutConfiguration(unwanted))
    unwanted = induction.formulas.both(unwanted, relation.succeeds());
  return askSpacer(unwanted, induction.whole());
}

} // namespace ambit
