// The goals that a reachability graph meets, and the shortest runs to them.
#pragma once

#include "Search/GoalGraph.h"

namespace ambit {

class GoalScanner {
public:
  /// Runs longer than `maxLength` do not count.
  GoalScanner(const Graph &graph, Goals &goals, const llvm::BitVector &wanted,
              std::optional<uint64_t> maxLength);

  /// Takes in what the graph has gained, and returns what that has cost.
  Work update();

  const llvm::BitVector &found() const { return seen; }
  /// Why it may lack something that the graph has.
  StopReason stopReason() const { return product ? product->stopReason() : StopReason::None; }
  bool isCutByLength() const { return product && product->isCutByLength(); }
  /// Whether each update costs as much as the whole graph.
  bool needsProduct() const;

  std::vector<Run> witnesses(llvm::BitVector goals) const;
  /// For the graph as it was at the last update.
  const GoalGraph &goalGraph();

private:
  /// An arc, and where it leaves from unless it is a start.
  struct Place {
    NodeId from;
    Arc arc;
  };

  void inspect(Monitor::Reads what, Place place);

  const Graph &graph;
  Goals &goals;
  llvm::BitVector wanted, seen;
  std::optional<uint64_t> maxLength;
  std::unique_ptr<GoalGraph> product;

  // Monitors without a memory need no product: each label and each node is shown to them once.
  std::vector<Place> firstPlaces;
  llvm::BitVector knownLabels;
  uint32_t nodesDone = 0, arcsDone = 0;
  llvm::SmallVector<uint32_t> met;
};

} // namespace ambit
