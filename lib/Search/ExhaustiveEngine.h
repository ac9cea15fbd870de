// Lists the reachability graph breadth-first. Its witnesses are shortest, and once the graph is
// complete, what it lacks is infeasible.
#pragma once

#include "Search/Engine.h"
#include "Search/GoalScanner.h"

namespace ambit {

class ExhaustiveEngine final : public Engine {
public:
  ExhaustiveEngine(Graph &graph, Goals &goals, const llvm::BitVector &wanted);

  bool canGoOn() const override;
  /// Stops early each time the graph has grown fourfold, since that may be enough.
  Work solve(Ledger &ledger, Work share) override;
  std::vector<Run> witnesses(const llvm::BitVector &wanted) const override {
    return scanner.witnesses(wanted);
  }
  void addLimits(std::vector<std::string> &limits) const override;

  /// Like solve, but also if no goal is open.
  Work listMore(Ledger &ledger, Work share) { return advance(ledger, share, /*grows=*/true); }

  /// False once it is plain that the graph will lack steps, or will not be finished in time.
  bool mayFinish() const;
  /// Whether the graph is small, and most of it seems to be listed.
  bool isNearlyDone() const;
  /// Whether its last share did not suffice for the steps of even one configuration.
  bool isStalled() const { return stalled; }

  GoalScanner scanner;

private:
  Work advance(Ledger &ledger, Work share, bool grows);
  void grow(Work share);
  void refuteUnseen(Ledger &ledger);

  Graph &graph;
  Goals &goals;
  uint64_t enoughNodes;
  bool hasLooked = false, stalled = false;
  Work used = 0;
  /// What an arc has cost for as long as that could be counted.
  double workPerArc = 1;
  uint32_t expandedBefore;
};

} // namespace ambit
