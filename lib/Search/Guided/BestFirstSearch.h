// One search for a step that meets a wanted goal.
//
// It takes turns among three orders. Novelty alone spreads over what the model can do. Distance
// alone heads for the aim. The third looks only behind the last *record*, a configuration that came
// nearer than any before in some clause of the aim, so it gets through the detours that the next
// record needs. Two moves skip ahead: a cycle that set a record is repeated, and the values of the
// last steps are solved for again, together with the aim's conditions.
#pragma once

#include "Search/Guided/Pathfinder.h"

#include <queue>

namespace ambit {

class BestFirstSearch {
public:
  BestFirstSearch(Pathfinder &shared, const Pathfinder::Task &task);

  Pathfinder::Outcome run();

private:
  /// What is known of each visit in `tree`.
  struct Node {
    /// Its copy among the kept runs, if it has one.
    VisitId kept;
    /// The steps from its root.
    uint32_t length = 0;
    /// The number of the record that it lies behind.
    uint32_t record = 0;
    /// Its run has met a wanted goal, which counts once the run may end.
    bool hasGain = false;
    bool isStimulated = true;
    bool isExpanded = false;
    /// Where the distances of its clauses start, once they are measured.
    uint32_t firstDistance = UINT32_MAX;
    double distance = 0;
    uint64_t statesHash = 0;
  };
  struct Entry {
    double first, second;
    uint32_t length;
    VisitId visit;

    friend auto operator<=>(const Entry &, const Entry &) = default;
  };
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;
  /// A step that meets wanted goals. The greatest is the best.
  struct Find {
    bool staysInStates = false;
    size_t goals = 0;
    uint64_t luck = 0;
    VisitId visit;

    friend auto operator<=>(const Find &, const Find &) = default;
  };

  // BestFirstSearch.cpp
  VisitId addRoot(VisitId kept);
  void start();
  VisitId pop();
  void expand(VisitId visit);
  /// Absent if the step leads nowhere that is allowed or, with `onlyIfNew`, that is new.
  VisitId follow(VisitId from, LabelId label, Config target, bool onlyIfNew);
  void noteFind(VisitId visit, size_t goals);
  /// Sets `features` too.
  void measure(VisitId visit);
  void enqueue(VisitId visit);
  /// Takes in its distances, and says if any is the least so far.
  bool setsRecord(VisitId visit);
  void lookBehind(llvm::ArrayRef<VisitId> records);
  llvm::MutableArrayRef<double> distancesOf(VisitId visit) {
    return {distances.data() + nodes[visit].firstDistance, heuristic->size()};
  }
  bool mustStop() const { return best.visit || tree.size() > maxVisits || shared.mustPause(); }
  VisitId keep(VisitId visit);
  void noteFault(VisitId from, LabelId label);
  void noteIfDeadlock(VisitId visit);

  // SkipAhead.cpp
  /// Returns where the repeats have ended.
  VisitId repeatCycle(VisitId end);
  /// The same for a cycle that has come nearer in a clause by `gain`.
  VisitId pursue(VisitId end, llvm::ArrayRef<Facts> cycle, size_t clause, double gain);
  VisitId repeat(VisitId end, llvm::ArrayRef<Facts> cycle, size_t clause);
  void solveAgain(VisitId end, bool isThorough);
  /// Does that for a step that handles a stored value, if other values would meet a goal.
  void solveForValues(VisitId from, LabelId label, Config target);
  /// Says false if the steps have too many constraints.
  bool solveAgain(VisitId end, size_t window, bool isThorough);

  Pathfinder &shared;
  const Pathfinder::Task &task;
  Heuristic *heuristic;
  StepSampler &sampler;
  TransitionSystem &system;
  size_t maxVisits;
  uint64_t maxDepth;

  RunTree tree;
  IdVector<VisitId, Node> nodes;
  std::vector<double> distances;
  /// Configurations with one more word for what else sets visits apart, and their least depths.
  ConfigTable known;
  IdVector<NodeId, uint32_t> depths;
  Queue byNovelty, byDistance, behindRecord;
  uint64_t turns = 0;

  /// The least distance of each clause so far. One that cannot be met within reach has 0.
  std::vector<double> least;
  bool hasClauseOutOfReach = false;
  uint32_t record = 1;
  uint64_t sinceRecord = 0;
  VisitId nearest, solvedAgain, ending;
  /// How often a step has come to each value site.
  std::map<uint32_t, uint32_t> arrivals;
  Find best;

  Features features, featuresBefore;
  Steps steps;
  llvm::SmallVector<uint32_t> met;
};

} // namespace ambit
