// Steers a run that is under way: plans a way to some open goal, or draws stimuli at random. It
// needs no graph, so the first step takes no longer to choose than any other.
#pragma once

#include "Search/Guided/Agenda.h"

namespace ambit {

class Navigator {
public:
  Navigator(TransitionSystem &system, Goals &goals, uint64_t seed, const Budget &budget);

  /// The goals to head for. At first, all.
  llvm::BitVector open;

  /// Takes in a step of the run, and returns the memory after it. The start has no source.
  Goals::Memory cover(Goals::Memory memory, Config source, Facts step, Config target);

  struct Position {
    Config config;
    Goals::Memory memory;
    /// The steps since the start.
    size_t depth;
  };
  enum class Effort {
    /// In proportion to the steps so far, and never into an end of the model.
    Rationed,
    Quick,
    /// For goals that are known to be feasible.
    Patient
  };
  /// The present configuration stands in for the start of the run.
  std::optional<Run> planOnward(Position from, Effort effort);
  std::optional<Run> planFromStart(Effort effort);
  /// Whether enough steps have been taken since planning last failed to pay for more of it.
  bool mayPlanAgain() const;
  /// Counts as such a failure. From the first rest on, only steps pay for rationed planning.
  void rest();
  /// Keeps plans from taking such steps.
  void bar(std::function<bool(Config, Facts)> isBarred) {
    pathfinder.isBarred = std::move(isBarred);
  }

  /// Shows `take` one stimulus after another, until it returns true. False if it never does.
  bool offerAtRandom(Config config, llvm::function_ref<bool(Facts)> take);
  /// As StepSampler's, with the labels of the system.
  Steps sampleOneOfEach(Config config);
  Random &random() { return pathfinder.sampler.random; }

private:
  Pathfinder::Outcome search(VisitId from, Effort effort);

  TransitionSystem &system;
  Pathfinder pathfinder;
  Agenda agenda;
  StimulusPicker picker;
  Invitation invitation;
  llvm::SmallVector<uint32_t> met;
  uint64_t steps = 0, stepsAtLastFailure = 0;
  bool hasFailed = false;
  /// The work that steps need not pay for, and how much they must have saved for a plan.
  Work freeWork, leastSaved = 0;
};

} // namespace ambit
