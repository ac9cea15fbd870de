// What has been proved to hold in every reachable configuration, and the plain queries that prove
// it.
//
// "Reachable" is by steps that the relation encodes. That is all of them only once
// StepRelation::isUnencoded has been ruled out.
#pragma once

#include "Proof/StepRelation.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

/// Some parts of a relation. In each step, the others may have any values.
struct Cone {
  llvm::BitVector parts;
  /// Whether steps that go wrong are known to lead nowhere. That depends on most parts.
  bool isWhole = false;

  bool contains(const Cone &other) const {
    return isWhole >= other.isWhole && !other.parts.test(parts);
  }
};

class Induction {
public:
  Induction(const StepRelation &relation, FormulaSolver &solver);

  /// The parts that some formulas read, and all that their values depend on.
  Cone coneOf(llvm::ArrayRef<FormulaId> roots) const;
  Cone whole() const { return {llvm::BitVector(relation.parts.size(), true), true}; }

  /// What is known of each configuration and stimulus, as far as it touches the cone.
  FormulaList background(const Cone &cone) const;
  /// The same for a step that has a target, with the value of `after` for each part of the cone.
  FormulaList step(const Cone &cone) const;
  SymbolicMachine machineOf(const Cone &cone) const;
  /// Says of the configuration after a step what `truth` says of the one before it.
  FormulaId afterStep(FormulaId truth) const;
  FormulaId after(size_t part) const { return later[part]; }

  /// Whether it contradicts what is known.
  bool rulesOut(FormulaId unwanted);
  /// Keeps these as lemmas if they hold before the start, and no step breaks them all.
  bool admit(llvm::ArrayRef<FormulaId> candidates, const Cone &cone);
  /// Of something that has been ruled out: lemmas that suffice for that, none of them needless.
  FormulaList reasonsAgainst(FormulaId unwanted);

  const StepRelation &relation;
  Formulas &formulas;
  FormulaSolver &solver;

private:
  struct Known {
    FormulaId truth;
    std::vector<size_t> parts;
  };

  std::vector<size_t> partsIn(llvm::ArrayRef<FormulaId> roots) const;
  static FormulaList touching(llvm::ArrayRef<Known> truths, const Cone &cone);
  std::optional<FormulaList> leastLemmasAgainst(const FormulaList &facts,
                                                const FormulaList &candidates);

  FormulaList later;
  /// For each part, those that its next value reads. They are found on demand.
  mutable std::vector<std::optional<std::vector<size_t>>> inputs;
  std::vector<Known> rules, lemmas;
};

} // namespace ambit
