#include "Search/GoalScanner.h"

namespace ambit {

GoalScanner::GoalScanner(const Graph &graph, Goals &goals, const llvm::BitVector &wanted,
                         std::optional<uint64_t> maxLength)
    : graph(graph), goals(goals), wanted(wanted), seen(wanted.size()), maxLength(maxLength) {}

bool GoalScanner::needsProduct() const {
  return goals.reads() > Monitor::Reads::Target || goals.hasPurpose() || maxLength;
}

const GoalGraph &GoalScanner::goalGraph() {
  if (!product)
    product = std::make_unique<GoalGraph>(graph, goals, wanted, maxLength);
  return *product;
}

void GoalScanner::inspect(Monitor::Reads what, Place place) {
  Move move{graph.facts(place.arc), graph.config(place.arc.target)};
  for (auto [position, monitor] : llvm::enumerate(goals.monitors())) {
    if (monitor->reads() != what)
      continue;
    met.clear();
    monitor->observe(0, move, met);
    for (uint32_t index : met)
      if (uint32_t goal = goals.firstOf(position) + index; wanted[goal] && !seen[goal]) {
        seen.set(goal);
        firstPlaces[goal] = place;
      }
  }
}

Work GoalScanner::update() {
  product.reset();
  if (needsProduct()) {
    constexpr Work ArcWork = 4;
    seen = goalGraph().reachable();
    return ArcWork * product->arcs().size();
  }
  firstPlaces.resize(wanted.size());
  knownLabels.resize(graph.system().labels().size());
  for (const Arc &start : graph.starts())
    for (Monitor::Reads what : {Monitor::Reads::Facts, Monitor::Reads::Target})
      inspect(what, {{}, start});
  bool readsTargets = goals.reads() == Monitor::Reads::Target;
  IdRange<ArcId> arcs{arcsDone, graph.arcs().last};
  arcsDone = arcs.last;
  NodeId from = arcs.empty() ? NodeId() : graph.sourceOf(*arcs.begin());
  for (ArcId id : arcs) {
    while (id.index >= graph.arcsFrom(from).last)
      ++from.index;
    const Arc &arc = graph[id];
    if (!knownLabels[arc.label.index]) {
      knownLabels.set(arc.label.index);
      inspect(Monitor::Reads::Facts, {from, arc});
    }
    // Nodes are numbered in the order that arcs first lead to them.
    if (readsTargets && arc.target.index >= nodesDone) {
      nodesDone = arc.target.index + 1;
      inspect(Monitor::Reads::Target, {from, arc});
    }
  }
  return arcs.size() / 16;
}

std::vector<Run> GoalScanner::witnesses(llvm::BitVector open) const {
  std::vector<Run> runs;
  if (!needsProduct()) {
    for (uint32_t goal : open.set_bits()) {
      auto [from, arc] = firstPlaces[goal];
      Path path = from ? graph.shortestPath(from) : Path();
      path.push_back(arc);
      runs.push_back(graph.runOf(path));
    }
    return runs;
  }
  for (GoalArcId arc : product->arcs()) {
    if (llvm::none_of(product->goalsOf(arc), [&](uint32_t goal) { return open[goal]; }))
      continue;
    for (uint32_t goal : product->goalsOf(arc))
      open.reset(goal);
    std::vector<GoalArcId> walk = product->shortestWalk((*product)[arc].from);
    walk.push_back(arc);
    product->finish(walk);
    runs.push_back(graph.runOf(product->pathOf(walk)));
  }
  return runs;
}

} // namespace ambit
