// Makes a failed test as short as it can be and still fail in the same way.
#pragma once

#include "Explore/Graph.h"
#include "Run/Tester.h"

namespace ambit {

class Shrinker {
public:
  /// All failures share the `budget`.
  Shrinker(Tester &tester, const Budget &budget)
      : tester(tester), budget(budget), graph(tester.system, budget) {}

  /// Absent if nothing shorter fails on a newly started program.
  std::optional<Execution> shrink(const Execution &failure);

private:
  void exploreNearStart();
  bool tryShortcuts();
  /// Takes a step that has the failed one's facts of this kind, as near to the start as the model
  /// can, with other values.
  bool trySimilarStep(FactKind alike);
  bool tryRemovingRanges();
  bool tryRemovingPairs();
  bool tryJoiningWaits();
  /// Keeps the candidate if it is an improvement.
  bool attempt(llvm::ArrayRef<Turn> candidate, unsigned tries = 1);

  Tester &tester;
  const Budget &budget;
  /// Only as much as a moment allows.
  Graph graph;
  bool hasExplored = false;

  std::optional<Symptom> symptom;
  std::optional<Execution> shortest;
  /// The turns of the shortest failing test so far. Only the last one fails.
  std::vector<Turn> best;
  std::set<size_t> tried;
};

} // namespace ambit
