// A run as a live program meets it: one stimulus, and the reply that the run foresees.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Belief.h"

namespace ambit {

struct Turn {
  /// One step; or for an LTS, also the conditions before it and the output steps after it.
  llvm::SmallVector<Facts, 1> steps;
  /// Where the step with the stimulus is among them.
  size_t stimulusAt = 0;
  /// The position of that step in its run. The reset has 0.
  size_t number = 0;
  PackedConfig target;

  Facts facts() const { return steps[stimulusAt]; }
  Facts stimulus() const { return stimulusOf(facts()); }
  FactList expected() const;
  /// Those before the stimulus come first.
  std::vector<EventId> conditions() const;
  /// The size of the run up to the end of this turn.
  size_t end() const { return number + steps.size() - stimulusAt; }
};

/// The first is the reset.
std::vector<Turn> turnsOf(const TransitionSystem &system, const Run &run);

/// Whether a step happens without a stimulus of its own, as an LTS's outputs and conditions do.
bool isPassive(const TransitionSystem &system, Facts step);

/// In the notation of `simulate --inputs`.
std::string turnText(const Model &model, const Turn &turn);

} // namespace ambit
