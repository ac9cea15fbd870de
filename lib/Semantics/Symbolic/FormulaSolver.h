// Decides formulas, and finds inductive invariants, with Z3.
#pragma once

#include "Semantics/Symbolic/Formula.h"
#include "Support/Work.h"

#include <memory>

namespace ambit {

class Budget;

/// Variables that change in steps. Any other variable in its formulas is free in each step.
struct SymbolicMachine {
  FormulaList variables;
  /// For each variable, its first value, and its value after a step.
  FormulaList initial, next;
  /// Holds in every step.
  FormulaId constraint = Always;
};

/// Each query ends soon after `work()` has passed `workLimit`, or the budget is exhausted.
class FormulaSolver {
public:
  enum class Answer { Possible, Impossible, Unknown };

  virtual ~FormulaSolver() = default;

  /// Forgets all that was required.
  virtual void reset() = 0;
  virtual void require(FormulaId truth) = 0;
  /// Whether these can hold together with all that is required.
  virtual Answer check(llvm::ArrayRef<FormulaId> assumed = {}) = 0;
  /// After Possible, a variable's value in the solution.
  virtual int64_t valueOf(FormulaId variable) = 0;
  /// After Impossible, some of the assumed truths that suffice for that.
  virtual FormulaList conflict() = 0;

  struct Invariant {
    /// Whether the machine can get to `unwanted`. Possible may be a false alarm, where it
    /// multiplies or divides by variables.
    Answer answer = Answer::Unknown;
    /// If it is Impossible: about the machine's variables, and not yet checked.
    FormulaId truth;
  };
  /// Asks Z3's Spacer for an inductive invariant that rules out `unwanted`. It resets the solver.
  /// The machine must have a variable.
  virtual Invariant findInvariant(const SymbolicMachine &machine, FormulaId unwanted) = 0;

  /// Resets the solver, and checks these alone.
  Answer checkAlone(llvm::ArrayRef<FormulaId> truths) {
    if (llvm::is_contained(truths, Never))
      return Answer::Impossible;
    reset();
    for (FormulaId truth : truths)
      require(truth);
    return check();
  }

  Work work() const { return used; }
  /// For what its client does between queries.
  void spend(Work more) { used += more; }
  virtual bool mustStop() const = 0;
  Work workLimit = EndlessWork;

protected:
  Work used = 0;
};

std::unique_ptr<FormulaSolver> makeFormulaSolver(Formulas &formulas, const Budget *budget);

} // namespace ambit
