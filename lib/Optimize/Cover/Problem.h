// A set-cover problem, and the ways to cut it down.
#pragma once

#include "Optimize/SetCover.h"

#include <llvm/ADT/BitVector.h>

namespace ambit::cover {

/// Work, in steps of about one memory access. The solver shares out work and never time, so that
/// its results repeat.
using Effort = int64_t;

struct Problem {
  IndexLists sets;
  /// For each element, the sets that hold it.
  IndexLists holders;
  std::vector<Cost> costs;
  /// What each set and element is called in the problem that this one was cut from.
  Indices parentSet;
  Indices parentElement;

  uint32_t elements() const { return sets.bound(); }
  bool feasible() const;
  Cost costOf(llvm::ArrayRef<uint32_t> chosen) const { return totalCost(costs, chosen); }
  Indices inParent(llvm::ArrayRef<uint32_t> chosen) const;

  /// Only these sets and elements, less the sets that are left empty.
  Problem restricted(const llvm::BitVector &keptSets, const llvm::BitVector &keptElements) const;
  Problem restricted(const llvm::BitVector &keptSets) const;
  /// What is left to do once `chosen` are taken.
  Problem without(llvm::ArrayRef<uint32_t> chosen) const;
  /// Becomes `smaller`, which was cut from it, but goes on referring to its own parent.
  void shrinkTo(Problem smaller);
};

Problem subproblem(const IndexLists &sets, llvm::ArrayRef<Cost> costs,
                   const llvm::BitVector &keptSets, const llvm::BitVector &keptElements);

/// The parts of `problem` that share no element. They refer to its parent.
std::vector<Problem> components(Problem problem);

/// Drops each set whose elements the others cover, the dearest first.
void dropRedundant(const IndexLists &sets, llvm::ArrayRef<Cost> costs, Indices &cover);

/// A quick lower bound: elements that share no set need a set each.
Cost packingBound(const IndexLists &holders, std::vector<Cost> costs);

/// The sets in `taken`, together with an optimal cover of `rest`, are an optimal cover.
struct Kernel {
  Indices taken;
  Problem rest;
  /// The time that is left is only enough for a first cover of `rest`.
  bool isOutOfTime = false;
};

/// Takes essential sets and drops dominated sets and elements, until none is left. Elements that no
/// set holds are ignored.
Kernel kernelOf(const IndexLists &sets, llvm::ArrayRef<Cost> costs, const Budget &budget);

/// The sets that lie within another for which `replaces(other, set)` holds. The relation must be
/// transitive, and favour just one of two equal sets. `holders` is `sets` transposed.
llvm::BitVector dominatedSets(const IndexLists &sets, const IndexLists &holders,
                              llvm::function_ref<bool(uint32_t, uint32_t)> replaces,
                              llvm::function_ref<bool()> giveUp);

} // namespace ambit::cover
