// A run as a tester meets it: one stimulus and its reply after another.
#pragma once

#include "Observe/Stimulus.h"
#include "Semantics/Run.h"

namespace ambit {

enum class StepRole {
  /// The tester gives inputs, waits, or asks for a reaction to nothing.
  Stimulated,
  /// The tester has made a condition hold.
  Condition,
  /// The implementation gives outputs or moves silently, of its own accord.
  Spontaneous,
};

/// Not for the step that starts a run.
StepRole roleOf(const TransitionSystem &system, Facts step);

/// Whether a step happens without a stimulus of its own.
inline bool isPassive(const TransitionSystem &system, Facts step) {
  return roleOf(system, step) != StepRole::Stimulated;
}

/// The positions of the steps of one turn.
struct TurnExtent {
  /// Steps before the one with the stimulus are conditions.
  size_t first, stimulus, last;
};

/// Groups `count` steps, of which the one at position 0 is the start. A spontaneous step belongs to
/// the stimulus before it, and a condition to whatever follows it.
std::vector<TurnExtent> groupIntoTurns(size_t count, llvm::function_ref<StepRole(size_t)> roleAt);
/// The one that begins at `first`: 0, or the position after another.
TurnExtent extentFrom(size_t first, size_t count, llvm::function_ref<StepRole(size_t)> roleAt);

struct Turn {
  /// The step with the stimulus, and the passive steps that belong to it.
  llvm::SmallVector<Facts, 1> steps;
  /// Where the step with the stimulus is among them.
  size_t stimulusAt = 0;
  /// The position of that step in its run. The reset has 0.
  size_t number = 0;
  PackedConfig target;

  Facts facts() const { return steps[stimulusAt]; }
  Stimulus stimulus() const;
  FactList reply() const;
  /// The size of the run before this turn, and up to its end.
  size_t begin() const { return number - stimulusAt; }
  size_t end() const { return begin() + steps.size(); }
};

/// The turn that begins at this position: 0, or the end of another.
Turn turnFrom(const TransitionSystem &system, const Run &run, size_t begin);
/// The first is the reset.
std::vector<Turn> turnsOf(const TransitionSystem &system, const Run &run);

/// The stimulus, in the notation of `simulate --inputs`.
std::string turnText(const Model &model, const Turn &turn);

} // namespace ambit
