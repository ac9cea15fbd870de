// The reachability graph with its arcs turned round.
#pragma once

#include "Explore/Graph.h"

#include <numeric>

namespace ambit {

class Predecessors {
public:
  explicit Predecessors(const Graph &graph)
      : first(graph.nodes().size() + 1), sources(graph.arcs().size()) {
    for (ArcId arc : graph.arcs())
      ++first[graph[arc].target.index];
    std::partial_sum(first.begin(), first.end(), first.begin());
    for (NodeId node : graph.nodes())
      for (ArcId arc : graph.arcsFrom(node))
        sources[--first[graph[arc].target.index]] = node;
  }

  llvm::ArrayRef<NodeId> of(NodeId node) const {
    return {sources.data() + first[node.index], sources.data() + first[node.index + 1]};
  }

  /// Gives each node the marks of all that it can reach. Each bit is one kind of mark.
  template <typename Marks>
  void spread(IdVector<NodeId, Marks> &marks) const {
    std::vector<NodeId> open;
    for (NodeId node : marks.ids())
      if (marks[node] != 0)
        open.push_back(node);
    while (!open.empty()) {
      NodeId node = open.back();
      open.pop_back();
      for (NodeId source : of(node))
        if ((marks[node] & ~marks[source]) != 0) {
          marks[source] |= marks[node];
          open.push_back(source);
        }
    }
  }

private:
  std::vector<uint32_t> first;
  std::vector<NodeId> sources;
};

} // namespace ambit
