// What the guided searches for some goals share: their tools, and the runs that they have kept.
#pragma once

#include "Search/Guided/Heuristic.h"
#include "Search/Guided/Novelty.h"
#include "Search/Guided/RunTree.h"
#include "Search/Guided/StepSampler.h"

namespace ambit {

class Pathfinder {
public:
  /// Each step that is kept has been taken again on `system`, whose labels it then has.
  Pathfinder(TransitionSystem &system, Goals &goals, uint64_t seed, const Budget &budget);

  struct Task {
    llvm::ArrayRef<VisitId> roots;
    /// Without one, the search spreads by novelty alone.
    Heuristic *heuristic = nullptr;
    /// It gives up after expanding so many configurations without coming nearer.
    uint64_t patience;
    /// The most steps from a root.
    uint64_t reach = UINT32_MAX;
  };
  struct Outcome {
    /// A run that meets a wanted goal, and one that does but ends the model.
    VisitId found, ending;
    /// Where it came nearest to the aim, and whether it got there.
    VisitId nearest;
    bool isAtAim = false;
  };
  Outcome search(Task task);

  /// Adds the steps that start the model to `kept`, and returns them.
  std::vector<VisitId> addStarts();
  /// Keeps a run of `system` that was found elsewhere, with its milestones.
  void adopt(const Run &run);
  /// Strikes the goals that the run meets from those wanted, and visits each.
  void claim(VisitId end, llvm::function_ref<void(uint32_t goal, VisitId)> visit);

  /// Drops all the runs that have been kept.
  void forgetRuns();

  Work work() const { return sampler.work() + ownWork; }
  bool mustPause() const { return work() >= workLimit || budget.exhausted(); }

  TransitionSystem &system;
  Goals &goals;
  StepSampler sampler;
  RunTree kept;
  llvm::BitVector wanted;
  Work workLimit = EndlessWork;
  /// Whatever a task allows: the most steps from a root, and from the start.
  uint64_t longestReach = UINT32_MAX, longestRun = UINT32_MAX;
  /// How many configurations all its searches have come to.
  uint64_t visited = 0;

  // For a search that is to be followed by a live program.
  /// The run begins in the middle of a test, so that only a stimulus can make anything happen.
  bool isUnderWay = false;
  /// Whether a step must not be taken.
  std::function<bool(Config, Facts)> isBarred;

  // What searches come across besides goals, if it `keepsSurvey`.
  bool keepsSurvey = false, seeksDeadlocks = false;
  /// The first run to have each coarse feature. Later searches set out from them.
  std::vector<VisitId> milestones;
  std::vector<Run> faults, deadlocks;
  bool isCutByLength = false;

private:
  friend class BestFirstSearch;
  /// Says if no configuration before has had all the coarse features.
  bool survey(const Features &features);

  /// Whether a wanted goal needs one of the Value facts from `first` to `last`.
  bool seeks(Fact first, Fact last) const;

  const Budget &budget;
  std::multimap<Fact, uint32_t> goalsOfValues;
  FeatureReader reader;
  NoveltyTable surveyed, seen, seenSinceRecord;
  std::set<std::pair<FileId, uint32_t>> faultSites;
  std::set<std::vector<StateId>> deadlockedStates;
  /// The goals of a kept step are claimed once.
  llvm::BitVector isClaimed;
  Work ownWork = 0;
};

} // namespace ambit
