#include "Proof/Reinitiability.h"

#include "Proof/StimulusInstances.h"

namespace ambit {

bool provesNoReturn(Induction &induction, Config start, Config config) {
  const StepRelation &relation = induction.relation;
  Formulas &formulas = induction.formulas;
  FormulaId hasStarted = relation.isActive[RootState];
  for (auto [part, first, own] :
       llvm::zip_equal(relation.parts, relation.valuesIn(start), relation.valuesIn(config))) {
    // Being in a state, or holding a value, is what a user means by the start.
    if (first == own || (!part.state && !part.type) || induction.solver.mustStop())
      continue;
    FormulaId isFirst = formulas.equal(part.now, first), staysFirst = relation.afterStep(isFirst);
    FormulaId breaksRule = formulas.choice(hasStarted, formulas.butNot(staysFirst, isFirst),
                                           formulas.negation(staysFirst));
    if (induction.rulesOut(formulas.both(relation.succeeds(), breaksRule)))
      return true;
  }
  return false;
}

bool provesReturn(Induction &induction, Config start) {
  const StepRelation &relation = induction.relation;
  Formulas &formulas = induction.formulas;
  FormulaSolver &solver = induction.solver;
  FormulaId returns = Always;
  for (auto [part, first] : llvm::zip_equal(relation.parts, relation.valuesIn(start)))
    returns = formulas.both(returns, formulas.equal(part.now, first));
  FormulaList known = induction.background(induction.whole());
  known.push_back(relation.isActive[RootState]);
  // A shorter wait would say something of only a few values of a timer.
  FormulaId isWholeWait = formulas.negation(relation.stimulus.isWait);
  for (const StepRelation::Part &part : relation.parts)
    if (part.isTimer)
      isWholeWait = formulas.either(isWholeWait, formulas.equal(relation.stimulus.wait, part.now));
  auto check = [&](FormulaId more) {
    FormulaList truths = known;
    truths.insert(truths.end(), {formulas.negation(returns), more});
    return solver.checkAlone(truths);
  };

  // Each round adds the configurations from which one more kind of step leads to those so far.
  for (;;) {
    FormulaId comesNearer = formulas.both(relation.succeeds(), relation.afterStep(returns));
    if (check(formulas.both(comesNearer, isWholeWait)) != FormulaSolver::Answer::Possible)
      break;
    Solution solution;
    for (FormulaId variable : formulas.variablesIn(comesNearer))
      solution[variable] = solver.valueOf(variable);
    for (const StepRelation::Part &part : relation.parts)
      solution[part.now] = solver.valueOf(part.now);
    returns = formulas.either(
        returns, formulas.any(holdsByStimulus(relation, solver, comesNearer, solution)));
    if (solver.mustStop())
      return false;
  }
  return check(Always) == FormulaSolver::Answer::Impossible;
}

} // namespace ambit
