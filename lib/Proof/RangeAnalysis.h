// Finds the range of each variable and timer in each state, and which states exclude each other.
//
// It starts from the values that are known to occur, and widens a range whenever the solver shows a
// step that leaves it: to the next number that the model mentions, and at last to its type's bound.
#pragma once

#include "Proof/Induction.h"

namespace ambit {

class RangeAnalysis {
public:
  /// Each sample has the values of all parts in a reachable configuration.
  RangeAnalysis(Induction &induction, Cone cone, llvm::ArrayRef<std::vector<int64_t>> samples);

  /// Goes on until no step leaves the ranges, and says so, or the solver must stop.
  bool run();
  /// One for each bound that says more than a type does.
  FormulaList lemmas() const;

  const Cone cone;

private:
  struct Bounds {
    size_t part;
    Interval values;
    unsigned widenings = 0;
  };
  /// The ranges where a part that is a truth has one value.
  struct Box {
    size_t premise;
    bool truth;
    bool isEmpty = true;
    std::vector<Bounds> bounds;
    /// All that it says, before a step and after it. Absent once it has changed.
    FormulaId before, after;
  };

  void addBox(size_t premise, bool truth, bool relatesStates);
  void findThresholds();
  void include(llvm::ArrayRef<int64_t> values, bool widens);
  Interval widened(const Bounds &bounds, int64_t value) const;
  void addLemmas(const Box &box, FormulaList &found) const;

  Induction &induction;
  const StepRelation &relation;
  Formulas &formulas;
  std::vector<Box> boxes;
  std::set<int64_t> thresholds;
};

} // namespace ambit
