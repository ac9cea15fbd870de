// Finds runs by choosing stimuli instead of listing them. It proves nothing.
//
// It continues a run for as long as that finds goals, so its witnesses are few and long.
#pragma once

#include "Search/Engine.h"
#include "Search/Guided/Agenda.h"
#include "Search/SearchOptions.h"

namespace ambit {

class GuidedEngine final : public Engine {
public:
  /// If it `makesSuite`, it also looks for the goals that another engine has reached.
  GuidedEngine(const Graph &graph, Goals &goals, uint64_t seed, bool makesSuite);

  void confine(const SearchScope &scope);

  /// It gives up once nothing new has turned up for long enough.
  bool canGoOn() const override;
  Work solve(Ledger &ledger, Work share) override;
  std::vector<Run> witnesses(const llvm::BitVector &wanted) const override;
  void addLimits(std::vector<std::string> &limits) const override;
  std::string explain(uint32_t goal) override;

  const llvm::BitVector &found() const { return reached; }
  /// For a goal that it has searched for in vain.
  std::optional<Run> nearestRun(uint32_t goal);
  const RunTree &keptRuns() const { return pathfinder.kept; }
  Work workInVain() const { return pathfinder.work() - workAtLastFind; }

  /// Whether it has come to as many configurations as the limit allows, and found nothing.
  bool isOutOfConfigurations() const;

private:
  /// Returns where to go on from, if anywhere.
  VisitId claim(const Pathfinder::Outcome &outcome);

  const Graph &graph;
  bool makesSuite;
  Pathfinder pathfinder;
  Agenda agenda;
  std::vector<VisitId> starts;
  /// Of the run that is being continued.
  VisitId end;
  llvm::BitVector reached;
  llvm::DenseMap<uint32_t, VisitId> visitOfGoal;
  Work workAtLastFind = 0;
  uint64_t visitedAtLastFind = 0;
};

} // namespace ambit
