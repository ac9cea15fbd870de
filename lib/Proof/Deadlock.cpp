#include "Proof/Deadlock.h"

namespace ambit {
namespace {

constexpr unsigned MaxRefinements = 200;
/// How many stored values are tried in place of an argument that equals them.
constexpr size_t MaxStoredValues = 4;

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
        for (size_t stored = 0; stored <= MaxStoredValues; ++stored)
          isStuck = formulas.butNot(isStuck, movesByStimulus(stored));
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
    if (solver.checkAlone(instance(inCandidate)) != FormulaSolver::Answer::Possible)
      return false;
    for (FormulaId variable : formulas.variablesIn(moves))
      if (!relation.partOf(variable))
        values[variable] = solver.valueOf(variable);
    return true;
  }

  /// From 1 on, an argument is given the value of that one of the variables which equal it.
  FormulaId movesByStimulus(size_t stored) {
    return instance([&](FormulaId variable) {
      if (relation.partOf(variable))
        return variable;
      size_t seen = 0;
      for (const StepRelation::Part &part : relation.parts)
        if (part.type && values[part.now] == values[variable] && isArgument(variable) &&
            formulas[variable].range.contains(formulas[part.now].range) && ++seen == stored)
          return part.now;
      return formulas.number(values[variable]);
    });
  }

  bool isArgument(FormulaId variable) const {
    return llvm::any_of(relation.stimulus.inputs, [&](const SymbolicSignal &input) {
      return llvm::is_contained(input.arguments, variable);
    });
  }

  FormulaId instance(llvm::function_ref<FormulaId(FormulaId)> replacement) {
    solver.spend(size);
    return formulas.substitute(moves, replacement).front();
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
  std::map<FormulaId, int64_t> values;
};

} // namespace

FormulaId describeDeadlock(Induction &induction) { return DeadlockRefiner(induction).refine(); }

} // namespace ambit
