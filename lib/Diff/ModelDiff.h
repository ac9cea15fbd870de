// Compares two versions of a model: what they declare, and how they behave.
#pragma once

#include "Diff/DifferingRun.h"
#include "Diff/ModelChanges.h"

namespace ambit {

struct DiffOptions {
  /// Its system's options need a budget.
  JudgeOptions judging;
  size_t maxRuns = 5;
  /// Adds an input to a copy of a version, if its format gives a meaning to any name.
  std::function<void(Version, Model &, llvm::StringRef name)> admitInput;
};

struct ModelDiff {
  enum class Verdict { Alike, Different, Undecided };

  ModelChanges changes;
  Verdict verdict = Verdict::Undecided;
  /// The shorter first.
  std::vector<DifferingRun> runs;
  bool seesStates = false;
  /// They are alike only in the steps that bounds on queues and instances allow.
  bool isWithinBounds = false;
  /// A run is shortest only among those in which each deadline takes a step.
  bool couldMergeWaits = false;
  /// Why it is undecided.
  std::vector<std::string> limits;
};

/// Gives both every text that either has, and some that neither has, since a tester may send any.
/// That must come before their systems are made.
void shareStrings(Model &older, Model &newer);

ModelDiff diffModels(const Model &older, const Model &newer, const DiffOptions &options);

/// Each run as one of `system`, which is that of the new model, if that takes its stimuli.
std::vector<Run> runsOfNewModel(const ModelDiff &diff, const Model &older,
                                TransitionSystem &system);

} // namespace ambit
