// The runs of the model that explain all that a program has done since its reset.
#pragma once

#include "Run/Turn.h"

namespace ambit {

class Trail {
public:
  struct Visit {
    Facts facts;
    PackedConfig config;
    /// Absent for the start.
    std::optional<size_t> previous;
  };

  explicit Trail(TransitionSystem &system) : system(&system) {}

  /// Extends the runs in every way that ends in one of `responses`. False if there is none.
  bool extend(const Turn &turn, llvm::ArrayRef<Belief::Response> responses);

  /// Each comes after the one that it follows.
  llvm::ArrayRef<Visit> visits() const { return all; }
  /// The end of the run that keeps closest to the last turn's plan, once there is a run.
  std::optional<size_t> head() const {
    return ends.empty() ? std::nullopt : std::optional(ends.front());
  }
  Run run() const;

private:
  /// A run that is being extended.
  struct Branch {
    std::optional<size_t> visit;
    FactList outputs;
    /// How many of the turn's own steps it took.
    size_t agreement = 0;
  };

  /// Appends the continuations of `from` by `steps`.
  void branchOut(const Branch &from, const Steps &steps, const Turn &turn, bool onlyPassive,
                 std::vector<Branch> &into);

  TransitionSystem *system;
  std::vector<Visit> all;
  std::vector<size_t> ends;
};

/// Without the mark that a graph gives to a second step for the same arc.
Facts withoutVariantMark(Facts step);

} // namespace ambit
