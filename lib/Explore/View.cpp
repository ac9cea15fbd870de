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
    : full(graph), components(std::move(components)), viewNodes(graph.nodes().size()),
      viewArcs(graph.arcs().size()) {
  isProjection() ? project() : copyGraph();
  for (const Arc &start : graph.starts())
    if (!isRoot(viewNodeOf(start.target)))
      initial.push_back(viewNodeOf(start.target));
}

void View::copyGraph() {
  ArcFinder finder(full);
  for (NodeId base : full.nodes()) {
    ViewNodeId source = viewNodes[base] = bases.add(base);
    for (ArcId arc : full.arcsFrom(base))
      if (full.isTrueArc(arc))
        viewArcs[arc] = allArcs.add({source, ViewNodeId(full[arc].target.index), arc});
      else if (!full.system().labels().isIgnored(full[arc].label))
        viewArcs[arc] = viewArcOf(finder.find(base, full.facts(arc), full[arc].target));
    firstArc.push_back(allArcs.size());
  }
}

void View::project() {
  std::map<std::string, ViewNodeId> nodeOfText;
  IdVector<ViewNodeId, std::vector<NodeId>> members;
  for (NodeId base : full.nodes()) {
    ViewNodeId &node = nodeOfText[full.system().projector().project(full.config(base), components)];
    if (!node) {
      node = bases.add(base);
      members.add({});
    }
    members[viewNodes[base] = node].push_back(base);
  }
  for (ViewNodeId source : nodes()) {
    std::map<std::pair<FactList, ViewNodeId>, ViewArcId> arcOfShape;
    for (NodeId base : members[source])
      for (ArcId arc : full.arcsFrom(base)) {
        FactList shape = shapeOf(full.facts(arc));
        std::erase_if(shape, [](const Fact &fact) { return fact.kind == FactKind::Fired; });
        llvm::append_range(shape, full.system().projector().project(full.facts(arc), components));
        ViewNodeId target = viewNodeOf(full[arc].target);
        if (target == source && !hasFact(shape, FactKind::Fired))
          continue;
        // How long a wait is depends on timers, which the projection does not show.
        for (Fact &fact : shape)
          fact.value = 0;
        ViewArcId &merged = arcOfShape[{shape, target}];
        viewArcs[arc] = merged = merged ? merged : allArcs.add({source, target, arc});
      }
    firstArc.push_back(allArcs.size());
  }
}

std::string View::text(ViewNodeId node) const {
  Config config = full.config(bases[node]);
  return isProjection() ? full.system().projector().project(config, components)
                        : configText(full.system(), config);
}

std::string View::text(ViewArcId arc) const {
  return stepText(full.model(), full.facts(allArcs[arc].base));
}

Path View::realise(ViewNodeId root, llvm::ArrayRef<ViewArcId> arcs) const {
  // A step of the graph, and how many of the given arcs have been followed with it.
  using Visit = std::pair<Arc, size_t>;
  BreadthFirst<Visit, Unfiltered> search;
  std::set<std::pair<NodeId, size_t>> seen;
  auto reach = [&](Arc base, size_t followed) {
    if (seen.emplace(base.target, followed).second)
      search.reach({base, followed});
  };
  for (const Arc &start : full.starts())
    if (viewNodeOf(start.target) == root)
      reach(start, 0);
  while (std::optional<Visit> visit = search.next()) {
    auto [arrival, followed] = *visit;
    if (followed == arcs.size()) {
      Path path;
      for (const Visit &each : search.path())
        path.push_back(each.first);
      return path;
    }
    for (ArcId base : full.arcsFrom(arrival.target))
      if (full.isTrueArc(base) && (!viewArcOf(base) || viewArcOf(base) == arcs[followed]))
        reach(full[base], followed + static_cast<bool>(viewArcOf(base)));
  }
  return {};
}

} // namespace ambit
