// The memory of a step that is run on formulas: it takes both ways of a branch, and joins them.
#pragma once

#include "Proof/StepRelation.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

using CellId = Id<struct CellTag>;

class SymbolicStore {
public:
  SymbolicStore(const Model &model, StepRelation &relation, FormulaSolver &solver);

  /// A cell that lasts for one step. Without a value, it is never read before it is written.
  CellId addCell(FormulaId first = {}) { return cells.add(first); }
  /// A cell of the configuration. `key` names it alike in a model and its mutant.
  CellId addPart(const std::string &key, Interval values, StepRelation::Part part);
  /// The same for a scalar of the part's type. A set has a part for each member.
  CellId addScalarPart(const std::string &key, const StepRelation::Part &part);
  /// Any value of the type, for the environment to choose. An opaque one is a reference.
  SymbolicValue anyValue(const std::string &key, TypeId type);
  SymbolicValue initialValue(TypeId type);
  /// The cells of the parts that have such a type, in order.
  std::vector<CellId> partsOfKind(TypeKind kind) const;
  /// For each scalar of a value, where it lies in no list past the last item.
  FormulaList usesOf(TypeId type, llvm::ArrayRef<FormulaId> value);
  FormulaList usesOf(llvm::ArrayRef<Field> parts, llvm::ArrayRef<FormulaId> values);
  /// Gives each part the value that it has before the start.
  void resetParts();
  /// Makes the present values of the parts their `next`.
  void finishParts();

  FormulaId &operator[](CellId cell) { return cells[cell]; }
  SymbolicValue read(CellId first, size_t count) const;
  void write(CellId first, llvm::ArrayRef<FormulaId> scalars);

  /// Runs `body` for each of the conditions, which exclude each other.
  void oneOf(llvm::ArrayRef<FormulaId> conditions, llvm::function_ref<void(size_t)> body);
  void when(FormulaId condition, llvm::function_ref<void()> body) {
    oneOf(condition, [&](size_t) { body(); });
  }
  /// For code that changes nothing, and runs only under a condition.
  template <typename Evaluate>
  auto under(FormulaId condition, Evaluate evaluate) {
    llvm::SaveAndRestore narrower(path, formulas.both(path, condition));
    return evaluate();
  }
  /// A loop. What may need more than `rounds` that are not certain is left unencoded.
  void repeat(unsigned rounds, llvm::function_ref<FormulaId()> condition,
              llvm::function_ref<void()> body);
  /// False only if the condition holds here in no legal configuration.
  bool mayHold(FormulaId condition);
  /// A choice of the implementation.
  FormulaId choose();
  SymbolicValue choose(TypeId type);

  /// Holds where the code has come here, and the condition holds.
  FormulaId here(FormulaId condition = Always) { return formulas.both(path, condition); }
  void note(Fact fact, FormulaId condition = Always);
  void noteMove() { relation.moves = formulas.either(relation.moves, path); }
  void failUnless(FormulaId condition);
  void passBoundIf(FormulaId condition);
  void giveUpIf(FormulaId condition);
  /// The value, which is a run-time error outside the interval.
  FormulaId checked(FormulaId value, Interval allowed);

  /// Counts work, and says whether the relation has become too large to go on.
  bool isExhausted(Work more = 0);

  const Model &model;
  StepRelation &relation;
  Formulas &formulas;
  IdVector<CellId, FormulaId> cells;

private:
  /// Which cell holds a part: whole, or as one of its bits.
  struct Home {
    CellId cell;
    std::optional<unsigned> bit;
  };

  FormulaId declare(const std::string &key, Interval values, StepRelation::Part part, Home home);

  FormulaSolver &solver;
  FormulaId path = Always;
  std::vector<Home> homes;
  unsigned choices = 0;
  size_t formulasBefore, formulasPaidFor;
  bool exhausted = false;
};

} // namespace ambit
