#include "Explore/View.h"

#include "Explore/ArcFinder.h"
#include "Explore/GraphText.h"
#include "Semantics/StepText.h"
#include "Support/BreadthFirst.h"
#include "Support/Watchdog.h"

namespace ambit {

void exploreForViewing(Graph &graph) {
  graph.explore();
  if (graph.stopReason() != StopReason::Configurations)
    graph.keepFirst(PartialResultSize);
}

View::View(const Graph &graph, std::vector<StateId> components)
    : full(graph), components(std::move(components)), vertexOfNode(graph.nodes().size()),
      edgeOfArc(graph.arcs().size()) {
  isProjection() ? project() : copyGraph();
  for (const Arc &start : graph.starts())
    if (!isRoot(vertexOf(start.target)))
      initial.push_back(vertexOf(start.target));
}

void View::copyGraph() {
  ArcFinder finder(full);
  for (NodeId node : full.nodes()) {
    VertexId source = vertexOfNode[node] = nodes.add(node);
    for (ArcId arc : full.arcsFrom(node))
      if (full.isTrueArc(arc))
        edgeOfArc[arc] = allEdges.add({source, VertexId(full[arc].target.index), arc});
      else if (!full.system().labels().isIgnored(full[arc].label))
        edgeOfArc[arc] = edgeOf(finder.find(node, full.facts(arc), full[arc].target));
    firstEdge.push_back(allEdges.size());
  }
}

void View::project() {
  std::map<std::string, VertexId> vertexOfText;
  IdVector<VertexId, std::vector<NodeId>> members;
  for (NodeId node : full.nodes()) {
    VertexId &vertex = vertexOfText[full.system().projection(full.config(node), components)];
    if (!vertex) {
      vertex = nodes.add(node);
      members.add({});
    }
    members[vertexOfNode[node] = vertex].push_back(node);
  }
  for (VertexId source : vertices()) {
    std::map<std::pair<FactList, VertexId>, EdgeId> edgeOfShape;
    for (NodeId node : members[source])
      for (ArcId arc : full.arcsFrom(node)) {
        FactList shape = shapeOf(full.facts(arc));
        std::erase_if(shape, [](const Fact &fact) { return fact.kind == FactKind::Fired; });
        llvm::append_range(shape, full.system().projection(full.facts(arc), components));
        VertexId target = vertexOf(full[arc].target);
        if (target == source && !hasFact(shape, FactKind::Fired))
          continue;
        // How long a wait is depends on timers, which the projection does not show.
        for (Fact &fact : shape)
          fact.value = 0;
        EdgeId &edge = edgeOfShape[{shape, target}];
        edgeOfArc[arc] = edge = edge ? edge : allEdges.add({source, target, arc});
      }
    firstEdge.push_back(allEdges.size());
  }
}

std::string View::text(VertexId vertex) const {
  Config config = full.config(nodes[vertex]);
  return isProjection() ? full.system().projection(config, components)
                        : configText(full.system(), config);
}

std::string View::text(EdgeId edge) const {
  return stepText(full.model(), full.facts(allEdges[edge].arc));
}

Path View::realise(VertexId root, llvm::ArrayRef<EdgeId> edges) const {
  // A step of the graph, and how many of the given arcs have been followed with it.
  using Visit = std::pair<Arc, size_t>;
  BreadthFirst<Visit, Unfiltered> search;
  std::set<std::pair<NodeId, size_t>> seen;
  auto reach = [&](Arc arc, size_t followed) {
    if (seen.emplace(arc.target, followed).second)
      search.reach({arc, followed});
  };
  for (const Arc &start : full.starts())
    if (vertexOf(start.target) == root)
      reach(start, 0);
  while (std::optional<Visit> visit = search.next()) {
    auto [arrival, followed] = *visit;
    if (followed == edges.size()) {
      Path path;
      for (const Visit &each : search.path())
        path.push_back(each.first);
      return path;
    }
    for (ArcId arc : full.arcsFrom(arrival.target))
      if (full.isTrueArc(arc) && (!edgeOf(arc) || edgeOf(arc) == edges[followed]))
        reach(full[arc], followed + static_cast<bool>(edgeOf(arc)));
  }
  return {};
}

} // namespace ambit
