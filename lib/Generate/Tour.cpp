#include "Generate/Tour.h"

namespace ambit {

double TourProblem::cost(const Tour &tour) const {
  uint64_t steps = 0;
  for (const std::vector<GoalArcId> &test : tour)
    steps += test.size() - 1;
  return steps + resetCost * tour.size();
}

void ShortestWalks::appendWalkTo(GoalNodeId node, std::vector<GoalArcId> &walk) const {
  size_t start = walk.size();
  for (; marks[node].arc; node = graph[walk.back()].from)
    walk.push_back(marks[node].arc);
  std::reverse(walk.begin() + start, walk.end());
}

std::vector<std::vector<bool>> firstMeetings(const GoalGraph &graph, const Tour &tour) {
  llvm::BitVector open = graph.reachable();
  std::vector<std::vector<bool>> result;
  for (const std::vector<GoalArcId> &test : tour) {
    std::vector<bool> &isFirst = result.emplace_back(test.size());
    for (size_t at = 0; at < test.size(); ++at)
      for (uint32_t goal : graph.goalsOf(test[at]))
        if (open[goal]) {
          open.reset(goal);
          isFirst[at] = true;
        }
  }
  return result;
}

void trim(const GoalGraph &graph, Tour &tour) {
  std::vector<uint32_t> meetings(graph.reachable().size());
  for (const std::vector<GoalArcId> &test : tour)
    for (GoalArcId arc : test)
      for (uint32_t goal : graph.goalsOf(arc))
        ++meetings[goal];
  auto isSpare = [&](uint32_t goal) { return meetings[goal] > 1; };
  for (std::vector<GoalArcId> &test : tour)
    for (; !test.empty() && llvm::all_of(graph.goalsOf(test.back()), isSpare); test.pop_back())
      for (uint32_t goal : graph.goalsOf(test.back()))
        --meetings[goal];
  std::erase_if(tour, [](const std::vector<GoalArcId> &test) { return test.empty(); });
}

BoundedTour treeTests(const TourProblem &problem) {
  const GoalGraph &graph = problem.graph;
  // Arcs are in breadth-first order, so the first to meet a goal ends a shortest test for it.
  llvm::BitVector open = graph.reachable();
  llvm::BitVector continued(graph.nodes().size());
  std::vector<GoalArcId> ends;
  for (GoalArcId arc : graph.arcs()) {
    if (llvm::none_of(graph.goalsOf(arc), [&](uint32_t goal) { return open[goal]; }))
      continue;
    for (uint32_t goal : graph.goalsOf(arc))
      open.reset(goal);
    ends.push_back(arc);
    for (GoalNodeId node = graph[arc].from; node != Origin && !continued[node.index];
         node = graph[graph.parentArc(node)].from)
      continued.set(node.index);
  }
  Tour tour;
  SuiteMeter meter = problem.meter();
  for (GoalArcId arc : ends) {
    GoalNodeId to = graph[arc].to;
    if (graph.parentArc(to) == arc && continued[to.index])
      continue;
    std::vector<GoalArcId> test = graph.shortestWalk(graph[arc].from);
    test.push_back(arc);
    graph.finish(test);
    tour.push_back(std::move(test));
    if (!meter.admit(tour, tour.back().size()))
      return {.tour = std::move(tour), .stop = meter.stopReason(), .isCut = true};
  }
  return {std::move(tour)};
}

} // namespace ambit
