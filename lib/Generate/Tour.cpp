#include "Generate/Tour.h"

namespace ambit {

double TourProblem::cost(const Tour &tour) const {
  uint64_t steps = 0;
  for (const std::vector<LinkId> &test : tour)
    steps += test.size() - 1;
  return steps + resetCost * tour.size();
}

void Wavefront::appendWalkTo(SpotId spot, std::vector<LinkId> &walk) const {
  size_t start = walk.size();
  for (; marks[spot].link; spot = graph[walk.back()].from)
    walk.push_back(marks[spot].link);
  std::reverse(walk.begin() + start, walk.end());
}

std::vector<std::vector<bool>> firstMeetings(const GoalGraph &graph, const Tour &tour) {
  llvm::BitVector open = graph.reachable();
  std::vector<std::vector<bool>> result;
  for (const std::vector<LinkId> &test : tour) {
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
  for (const std::vector<LinkId> &test : tour)
    for (LinkId link : test)
      for (uint32_t goal : graph.goalsOf(link))
        ++meetings[goal];
  auto isSpare = [&](uint32_t goal) { return meetings[goal] > 1; };
  for (std::vector<LinkId> &test : tour)
    for (; !test.empty() && llvm::all_of(graph.goalsOf(test.back()), isSpare); test.pop_back())
      for (uint32_t goal : graph.goalsOf(test.back()))
        --meetings[goal];
  std::erase_if(tour, [](const std::vector<LinkId> &test) { return test.empty(); });
}

BoundedTour treeTests(const TourProblem &problem) {
  const GoalGraph &graph = problem.graph;
  // Links are in breadth-first order, so the first to meet a goal ends a shortest test for it.
  llvm::BitVector open = graph.reachable();
  llvm::BitVector continued(graph.spots().size());
  std::vector<LinkId> ends;
  for (LinkId link : graph.links()) {
    if (llvm::none_of(graph.goalsOf(link), [&](uint32_t goal) { return open[goal]; }))
      continue;
    for (uint32_t goal : graph.goalsOf(link))
      open.reset(goal);
    ends.push_back(link);
    for (SpotId spot = graph[link].from; spot != Origin && !continued[spot.index];
         spot = graph[graph.parentLink(spot)].from)
      continued.set(spot.index);
  }
  Tour tour;
  SuiteMeter meter = problem.meter();
  for (LinkId link : ends) {
    SpotId to = graph[link].to;
    if (graph.parentLink(to) == link && continued[to.index])
      continue;
    std::vector<LinkId> test = graph.shortestWalk(graph[link].from);
    test.push_back(link);
    graph.finish(test);
    tour.push_back(std::move(test));
    if (!meter.admit(tour, tour.back().size()))
      return {.tour = std::move(tour), .stop = meter.stopReason(), .isCut = true};
  }
  return {std::move(tour)};
}

} // namespace ambit
