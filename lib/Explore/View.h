// The reachability graph as graph criteria and drawings see it: true arcs only and, if components
// are selected, with the nodes merged that agree on them.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

using ViewNodeId = Id<struct ViewNodeTag>;
using ViewArcId = Id<struct ViewArcTag>;

/// Explores the whole graph. If time or memory runs out, keeps only as much as is quick to show.
void exploreForViewing(Graph &graph);

struct ViewArc {
  ViewNodeId source, target;
  /// The first arc of the graph that it stands for.
  ArcId base;
};

/// Nodes are numbered breadth-first, and arcs by their source.
class View {
public:
  /// `components` are states whose insides are kept; with none, everything is.
  View(const Graph &graph, std::vector<StateId> components = {});

  const Graph &graph() const { return full; }
  bool isProjection() const { return !components.empty(); }

  IdRange<ViewNodeId> nodes() const { return bases.ids(); }
  IdRange<ViewArcId> arcs() const { return allArcs.ids(); }
  IdRange<ViewArcId> arcsFrom(ViewNodeId node) const {
    return {firstArc[node.index], firstArc[node.index + 1]};
  }
  const ViewArc &operator[](ViewArcId arc) const { return allArcs[arc]; }
  llvm::ArrayRef<ViewNodeId> roots() const { return initial; }
  bool isRoot(ViewNodeId node) const { return node.index < initial.size(); }
  /// The first node of the graph that it stands for.
  NodeId baseOf(ViewNodeId node) const { return bases[node]; }

  ViewNodeId viewNodeOf(NodeId base) const { return base ? viewNodes[base] : ViewNodeId(); }
  /// Absent if the step is ignored, or the selected components take no part in it.
  ViewArcId viewArcOf(ArcId base) const { return base ? viewArcs[base] : ViewArcId(); }

  /// The active states and, unless this is a projection, the variables.
  std::string text(ViewNodeId node) const;
  std::string text(ViewArcId arc) const;

  /// A run of the full model that follows `arcs` from `root`. Empty if there is none.
  Path realise(ViewNodeId root, llvm::ArrayRef<ViewArcId> arcs) const;

private:
  void copyGraph();
  void project();

  const Graph &full;
  std::vector<StateId> components;
  IdVector<ViewNodeId, NodeId> bases;
  IdVector<ViewArcId, ViewArc> allArcs;
  std::vector<uint32_t> firstArc = {0};
  std::vector<ViewNodeId> initial;
  IdVector<NodeId, ViewNodeId> viewNodes;
  IdVector<ArcId, ViewArcId> viewArcs;
};

} // namespace ambit
