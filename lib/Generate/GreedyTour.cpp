#include "Generate/Tour.h"

namespace ambit {
namespace {

/// One search looks at no more arcs than this share of the total work allows.
constexpr uint64_t TotalWork = 400'000'000;
/// It may always look at this many for each step that starting afresh would take.
constexpr uint64_t WorkPerSavedStep = 100;

} // namespace

BoundedTour greedyTour(const TourProblem &problem) {
  const GoalGraph &graph = problem.graph;
  llvm::BitVector open = graph.reachable();
  auto gain = [&](GoalArcId arc) {
    return llvm::count_if(graph.goalsOf(arc), [&](uint32_t goal) { return open[goal]; });
  };
  uint64_t workPerSearch = TotalWork / std::max<uint64_t>(open.count(), 1);
  ShortestWalks walks(graph);
  Tour tour;
  SuiteMeter meter = problem.meter();
  // The open goal nearest the start. Arcs are in breadth-first order, so this only moves on.
  for (GoalArcId fresh(0); fresh.index < graph.arcs().size();) {
    if (gain(fresh) == 0) {
      ++fresh.index;
      continue;
    }
    if (workPerSearch != 0 && problem.budget().exhausted())
      workPerSearch = 0;
    double afresh = problem.resetCost + graph.depth(graph[fresh].from) + 1;
    GoalArcId best;
    uint32_t bestDistance = 0;
    uint64_t work =
        std::max(workPerSearch, WorkPerSavedStep * (graph.depth(graph[fresh].from) + 2));
    if (!tour.empty())
      walks.search(graph[tour.back().back()].to, [&](GoalArcId arc, uint32_t distance) {
        if (distance > afresh || (best && distance > bestDistance) || --work == 0)
          return false;
        if (gain(arc) > (best ? gain(best) : 0)) {
          best = arc;
          bestDistance = distance;
        }
        return true;
      });

    size_t known = best ? tour.back().size() : 0;
    if (best)
      walks.appendWalkTo(graph[best].from, tour.back());
    else
      tour.push_back(graph.shortestWalk(graph[fresh].from));
    tour.back().push_back(best ? best : fresh);
    for (GoalArcId arc : llvm::drop_begin(tour.back(), known))
      for (uint32_t goal : graph.goalsOf(arc))
        open.reset(goal);
    if (!meter.admit(tour, tour.back().size() - known))
      return {.tour = std::move(tour), .stop = meter.stopReason(), .isCut = true};
  }
  return {std::move(tour)};
}

} // namespace ambit
