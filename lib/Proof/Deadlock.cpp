#include "Proof/Deadlock.h"

#include "Proof/StimulusInstances.h"

namespace ambit {
namespace {

constexpr unsigned MaxRefinements = 200;

class DeadlockRefiner {
public:
  explicit DeadlockRefiner(Induction &induction)
      : relation(induction.relation), formulas(induction.formulas), solver(induction.solver),
        background(induction.background(induction.whole())),
        moves(
            formulas.butNot(formulas.all({relation.moves, relation.choicesFit, relation.isAssumed}),
                            formulas.either(relation.stimulus.isWait, relation.isUnencoded))),
        isStuck(formulas.butNot(relation.isActive[RootState],
                                formulas.either(relation.isFinal, relation.hasDeadline))) {}

  FormulaId refine() {
    for (unsigned round = 0; round < MaxRefinements && findCandidate(); ++round)
      if (findStimulus())
        for (FormulaId moving : holdsByStimulus(relation, solver, moves, values))
          isStuck = formulas.butNot(isStuck, moving);
      else
        passOverCandidate();
    return isStuck;
  }

private:
  bool findCandidate() {
    FormulaList truths = background;
    truths.push_back(isStuck);
    if (solver.checkAlone(truths) != FormulaSolver::Answer::Possible)
      return false;
    values.clear();
    for (const StepRelation::Part &part : relation.parts)
      values[part.now] = solver.valueOf(part.now);
    return true;
  }

  bool findStimulus() {
    auto inCandidate = [&](FormulaId variable) {
      return relation.partOf(variable) ? formulas.number(values[variable]) : variable;
    };
    solver.spend(size);
    if (solver.checkAlone(formulas.substitute(moves, inCandidate)) !=
        FormulaSolver::Answer::Possible)
      return false;
    for (FormulaId variable : formulas.variablesIn(moves))
      if (!relation.partOf(variable))
        values[variable] = solver.valueOf(variable);
    return true;
  }

  /// It is a deadlock, though perhaps out of reach. Other states may still need stimuli.
  void passOverCandidate() {
    FormulaId isInSameStates = Always;
    for (const StepRelation::Part &part : relation.parts)
      if (part.state && values[part.now])
        isInSameStates = formulas.both(isInSameStates, part.now);
    background.push_back(formulas.negation(isInSameStates));
  }

  const StepRelation &relation;
  Formulas &formulas;
  FormulaSolver &solver;
  FormulaList background;
  FormulaId moves, isStuck;
  size_t size = formulas.closure(moves).size();
  /// Of the candidate and of the stimulus that moves it.
  Solution values;
};

} // namespace

FormulaId describeDeadlock(Induction &induction) { return DeadlockRefiner(induction).refine(); }

} // namespace ambit
