// The reachability graph as graph criteria and drawings see it: true arcs only and, if components
// are selected, with the nodes merged that agree on them.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

using VertexId = Id<struct VertexTag>;
using EdgeId = Id<struct EdgeTag>;

/// Explores the whole graph. If time or memory runs out, keeps only as much as is quick to show.
void exploreForViewing(Graph &graph);

/// Vertices are numbered breadth-first, and edges by their source.
class View {
public:
  struct Edge {
    VertexId source, target;
    /// The first arc that the edge stands for.
    ArcId arc;
  };

  /// `components` are states whose insides are kept; with none, everything is.
  View(const Graph &graph, std::vector<StateId> components = {});

  const Graph &graph() const { return full; }
  bool isProjection() const { return !components.empty(); }

  IdRange<VertexId> vertices() const { return nodes.ids(); }
  IdRange<EdgeId> edges() const { return allEdges.ids(); }
  IdRange<EdgeId> edgesFrom(VertexId vertex) const {
    return {firstEdge[vertex.index], firstEdge[vertex.index + 1]};
  }
  const Edge &operator[](EdgeId edge) const { return allEdges[edge]; }
  llvm::ArrayRef<VertexId> roots() const { return initial; }
  bool isRoot(VertexId vertex) const { return vertex.index < initial.size(); }
  /// The first node that the vertex stands for.
  NodeId nodeOf(VertexId vertex) const { return nodes[vertex]; }

  VertexId vertexOf(NodeId node) const { return node ? vertexOfNode[node] : VertexId(); }
  /// Absent if the step is ignored, or the selected components take no part in it.
  EdgeId edgeOf(ArcId arc) const { return arc ? edgeOfArc[arc] : EdgeId(); }

  /// The active states and, unless this is a projection, the variables.
  std::string text(VertexId vertex) const;
  std::string text(EdgeId edge) const;

  /// A run of the full model that follows `edges` from `root`. Empty if there is none.
  Path realise(VertexId root, llvm::ArrayRef<EdgeId> edges) const;

private:
  void copyGraph();
  void project();

  const Graph &full;
  std::vector<StateId> components;
  IdVector<VertexId, NodeId> nodes;
  IdVector<EdgeId, Edge> allEdges;
  std::vector<uint32_t> firstEdge = {0};
  std::vector<VertexId> initial;
  IdVector<NodeId, VertexId> vertexOfNode;
  IdVector<ArcId, EdgeId> edgeOfArc;
};

} // namespace ambit
