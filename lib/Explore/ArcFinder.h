// Finds the arc of a graph that stands for a step.
#pragma once

#include "Explore/Graph.h"

#include <unordered_map>

namespace ambit {

class ArcFinder {
public:
  explicit ArcFinder(const Graph &graph) : graph(graph) {}

  /// A true arc. Absent if the step has not been explored.
  ArcId find(NodeId from, Facts step, NodeId to);

private:
  template <typename Arcs>
  ArcId bestAmong(const Arcs &arcs, Facts step, NodeId to) const;

  const Graph &graph;
  /// A node with many arcs has them filed by a hash of their shape and target.
  using Files = std::unordered_map<uint64_t, llvm::SmallVector<ArcId, 2>>;
  std::unordered_map<uint32_t, Files> filesOfNode;
};

} // namespace ambit
