// What is known of each goal of a search, and which engine knows it.
#pragma once

#include "Search/Goals.h"
#include "Semantics/Run.h"

namespace ambit {

class Engine;
class Progress;

class Ledger {
public:
  /// Only the `wanted` goals are ever open. If it `seeksFailures`, so is the question whether a run
  /// can go wrong or come to a deadlock.
  Ledger(const llvm::BitVector &wanted, bool seeksFailures);

  const llvm::BitVector &wanted() const { return all; }
  const llvm::BitVector &open() const { return undecided; }
  const llvm::BitVector &reached() const { return met; }
  const llvm::BitVector &infeasible() const { return refuted; }
  bool seeksFaults() const { return mayFindFaults; }
  bool seeksDeadlocks() const { return mayFindDeadlocks; }
  bool seeksFailures() const { return mayFindFaults || mayFindDeadlocks; }
  bool isSettled() const { return decided == wantedCount && !seeksFailures(); }
  /// The goals that this engine was the first to decide. It has their witnesses or their proofs.
  llvm::BitVector decidedBy(const Engine &engine) const;

  // These pass over goals that are not open.
  void reach(const llvm::BitVector &goals, const Engine &engine) { decide(goals, engine, met); }
  void refute(const llvm::BitVector &goals, const Engine &engine) {
    decide(goals, engine, refuted);
  }
  // There are none besides those that have been found.
  void closeFaults() { mayFindFaults = false; }
  void closeDeadlocks() { mayFindDeadlocks = false; }
  void closeFailures() { mayFindFaults = mayFindDeadlocks = false; }

  /// Runs outside the graph whose last step faults, one for each place in the source.
  std::vector<Run> faults;
  /// Runs outside the graph that end in a deadlock.
  std::vector<Run> deadlocks;
  Progress *progress = nullptr;

private:
  void decide(llvm::BitVector goals, const Engine &engine, llvm::BitVector &verdicts);

  llvm::BitVector all, undecided, met, refuted;
  std::map<const Engine *, llvm::BitVector> authors;
  size_t wantedCount, decided = 0;
  bool mayFindFaults, mayFindDeadlocks;
};

} // namespace ambit
