// A* over pairs of a node and the set of goals that are still open.
#include "Generate/Tour.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/DenseMap.h>

#include <cmath>
#include <queue>

namespace ambit {
namespace {

using GoalSet = uint64_t;

constexpr size_t MaxGoals = 63;
constexpr size_t MaxArcs = 200'000;

class ExactSearch {
public:
  explicit ExactSearch(const TourProblem &problem)
      : problem(problem), graph(problem.graph), goalsOf(graph.arcs().size()) {
    std::vector<unsigned> bitOf(graph.reachable().size());
    for (unsigned goal : graph.reachable().set_bits())
      bitOf[goal] = goalCount++;
    for (GoalArcId arc : graph.arcs())
      for (uint32_t goal : graph.goalsOf(arc))
        goalsOf[arc] |= GoalSet{1} << bitOf[goal];
    measureGoals();
  }

  BoundedTour run(double toBeat, size_t maxStates) {
    reach({Origin, (GoalSet{1} << goalCount) - 1, 0, GoalArcId(), 0}, toBeat);
    while (!open.empty()) {
      auto [estimate, goalsLeft, index] = open.top();
      open.pop();
      Visit visit = visits[index];
      if (visit.goals == 0)
        return {tourTo(index), visit.cost};
      if (visits.size() > maxStates)
        return {{}, estimate};
      if (visit.cost > cheapest[{visit.node.index, visit.goals}])
        continue;
      for (GoalNodeId from : {visit.node, Origin})
        for (GoalArcId arc : graph.arcsFrom(from))
          reach({graph[arc].to, visit.goals & ~goalsOf[arc], visit.cost + problem.cost(arc), arc,
                 index},
                toBeat);
    }
    return {{}, toBeat};
  }

private:
  struct Visit {
    GoalNodeId node;
    GoalSet goals;
    double cost;
    GoalArcId arc;
    size_t previous;
  };

  /// Finds what each goal costs from each node, and goals of which no two share an arc.
  void measureGoals() {
    GoalGraph::Incoming incoming = graph.incoming();
    costs.assign(graph.nodes().size() * goalCount, HUGE_VALF);
    GoalSet taken = 0;
    for (unsigned goal = 0; goal < goalCount; ++goal) {
      BreadthFirst<GoalNodeId, Unfiltered> search;
      auto settle = [&](GoalArcId arc, float after) {
        if (float &known = costOf(graph[arc].from, goal); after + problem.cost(arc) < known) {
          known = after + problem.cost(arc);
          search.reach(graph[arc].from);
        }
      };
      GoalSet sharing = 0;
      bool atStart = false;
      for (GoalArcId arc : graph.arcs())
        if (goalsOf[arc] >> goal & 1) {
          settle(arc, 0);
          sharing |= goalsOf[arc];
          atStart |= graph[arc].from == Origin;
        }
      while (std::optional<GoalNodeId> node = search.next())
        for (GoalArcId arc : incoming[*node])
          settle(arc, costOf(*node, goal));
      for (GoalNodeId node : graph.nodes())
        costOf(node, goal) = std::min(costOf(node, goal), costOf(Origin, goal));
      if (!atStart && (taken >> goal & 1) == 0) {
        apart |= GoalSet{1} << goal;
        taken |= sharing;
      }
    }
  }
  float &costOf(GoalNodeId node, unsigned goal) { return costs[node.index * goalCount + goal]; }

  /// The farthest goal must be reached; and each goal that stands apart needs a step of its own.
  double estimate(GoalNodeId node, GoalSet goals) {
    float farthest = 0;
    float nearestApart = HUGE_VALF;
    for (GoalSet rest = goals; rest != 0; rest &= rest - 1) {
      unsigned goal = std::countr_zero(rest);
      farthest = std::max(farthest, costOf(node, goal));
      if (apart >> goal & 1)
        nearestApart = std::min(nearestApart, costOf(node, goal));
    }
    return (goals & apart) == 0
               ? farthest
               : std::max(farthest, nearestApart + std::popcount(goals & apart) - 1);
  }

  void reach(Visit visit, double toBeat) {
    double total = visit.cost + estimate(visit.node, visit.goals);
    if (total > toBeat - 1e-4)
      return;
    auto [known, isNew] = cheapest.try_emplace({visit.node.index, visit.goals}, visit.cost);
    if (!isNew && known->second <= visit.cost)
      return;
    known->second = visit.cost;
    open.emplace(total, std::popcount(visit.goals), visits.size());
    visits.push_back(visit);
  }

  Tour tourTo(size_t index) const {
    std::vector<GoalArcId> arcs;
    for (; index != 0; index = visits[index].previous)
      arcs.push_back(visits[index].arc);
    Tour tour;
    for (GoalArcId arc : llvm::reverse(arcs))
      (graph[arc].from == Origin ? tour.emplace_back() : tour.back()).push_back(arc);
    return tour;
  }

  using Entry = std::tuple<double, int, size_t>;

  const TourProblem &problem;
  const GoalGraph &graph;
  size_t goalCount = 0;
  IdVector<GoalArcId, GoalSet> goalsOf;
  std::vector<float> costs;
  GoalSet apart = 0;
  std::vector<Visit> visits;
  llvm::DenseMap<std::pair<uint32_t, GoalSet>, double> cheapest;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
};

} // namespace

BoundedTour exactTour(const TourProblem &problem, double toBeat, size_t maxStates) {
  if (problem.graph.reachable().count() > MaxGoals || problem.graph.arcs().size() > MaxArcs)
    return {};
  return ExactSearch(problem).run(toBeat, maxStates);
}

} // namespace ambit
