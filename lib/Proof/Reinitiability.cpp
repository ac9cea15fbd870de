#include "Proof/Reinitiability.h"

#include "Proof/StimulusInstances.h"

namespace ambit {
namespace {

/// Goes backwards from the start. Each set holds the configurations from which one kind of step
/// leads to an earlier set.
class ReturnProver {
public:
  ReturnProver(Induction &induction, Config start)
      : relation(induction.relation), formulas(induction.formulas), solver(induction.solver),
        outside(induction.background(induction.whole())) {
    outside.push_back(relation.isActive[RootState]);
    FormulaId isStart = Always;
    for (auto [part, first] : llvm::zip_equal(relation.parts, relation.valuesIn(start)))
      if (part.now != relation.shownValues)
        isStart = formulas.both(isStart, formulas.equal(part.now, first));
    add(isStart);
  }

  bool run() {
    // A shorter wait would say something of only a few values of a timer.
    FormulaId isWhole = formulas.negation(relation.stimulus.isWait), hasArguments = Never;
    for (const StepRelation::Part &part : relation.parts)
      if (part.isTimer)
        isWhole = formulas.either(isWhole, formulas.equal(relation.stimulus.wait, part.now));
    for (const SymbolicSignal &input : relation.stimulus.inputs)
      if (!input.arguments.empty())
        hasArguments = formulas.either(hasArguments, input.occurs);
    // Arguments make for hard queries, and most ways back need none.
    return reachesAll(formulas.butNot(isWhole, hasArguments)) ||
           (hasArguments != Never && reachesAll(isWhole));
  }

private:
  void add(FormulaId set) {
    sets.push_back(set);
    outside.push_back(formulas.negation(set));
  }

  bool reachesAll(FormulaId stimuli) {
    for (size_t next = 0; next < sets.size() && !solver.mustStop();)
      if (!addSetBefore(sets[next], stimuli))
        ++next;
      else if (solver.checkAlone(outside) == FormulaSolver::Answer::Impossible)
        return true;
    return solver.checkAlone(outside) == FormulaSolver::Answer::Impossible;
  }

  bool addSetBefore(FormulaId set, FormulaId stimuli) {
    FormulaId leadsThere = formulas.both(relation.succeeds(), relation.afterStep(set));
    FormulaList truths = outside;
    truths.push_back(formulas.both(leadsThere, stimuli));
    if (solver.checkAlone(truths) != FormulaSolver::Answer::Possible)
      return false;
    Solution solution;
    for (FormulaId variable : formulas.variablesIn(leadsThere))
      solution[variable] = solver.valueOf(variable);
    for (const StepRelation::Part &part : relation.parts)
      solution[part.now] = solver.valueOf(part.now);
    add(formulas.any(holdsByStimulus(relation, solver, leadsThere, solution)));
    return true;
  }

  const StepRelation &relation;
  Formulas &formulas;
  FormulaSolver &solver;
  FormulaList sets;
  /// Holds in each reachable configuration that is in none of them.
  FormulaList outside;
};

} // namespace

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
  return ReturnProver(induction, start).run();
}

} // namespace ambit
