// A* over pairs of a spot and the set of goals that are still open.
#include "Generate/Tour.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/DenseMap.h>

#include <cmath>
#include <queue>

namespace ambit {
namespace {

using GoalSet = uint64_t;

constexpr size_t MaxGoals = 63;
constexpr size_t MaxLinks = 200'000;

class ExactSearch {
public:
  explicit ExactSearch(const TourProblem &problem)
      : problem(problem), graph(problem.graph), goalsOf(graph.links().size()) {
    std::vector<unsigned> bitOf(graph.reachable().size());
    for (unsigned goal : graph.reachable().set_bits())
      bitOf[goal] = goalCount++;
    for (LinkId link : graph.links())
      for (uint32_t goal : graph.goalsOf(link))
        goalsOf[link] |= GoalSet{1} << bitOf[goal];
    measureGoals();
  }

  BoundedTour run(double toBeat, size_t maxStates) {
    reach({Origin, (GoalSet{1} << goalCount) - 1, 0, LinkId(), 0}, toBeat);
    while (!open.empty()) {
      auto [estimate, goalsLeft, index] = open.top();
      open.pop();
      Visit visit = visits[index];
      if (visit.goals == 0)
        return {tourTo(index), visit.cost};
      if (visits.size() > maxStates)
        return {{}, estimate};
      if (visit.cost > cheapest[{visit.spot.index, visit.goals}])
        continue;
      for (SpotId from : {visit.spot, Origin})
        for (LinkId link : graph.linksFrom(from))
          reach({graph[link].to, visit.goals & ~goalsOf[link], visit.cost + problem.cost(link),
                 link, index},
                toBeat);
    }
    return {{}, toBeat};
  }

private:
  struct Visit {
    SpotId spot;
    GoalSet goals;
    double cost;
    LinkId link;
    size_t previous;
  };

  /// Finds what each goal costs from each spot, and goals of which no two share a link.
  void measureGoals() {
    GoalGraph::Incoming incoming = graph.incoming();
    costs.assign(graph.spots().size() * goalCount, HUGE_VALF);
    GoalSet taken = 0;
    for (unsigned goal = 0; goal < goalCount; ++goal) {
      BreadthFirst<SpotId, Unfiltered> search;
      auto settle = [&](LinkId link, float after) {
        if (float &known = costOf(graph[link].from, goal); after + problem.cost(link) < known) {
          known = after + problem.cost(link);
          search.reach(graph[link].from);
        }
      };
      GoalSet company = 0;
      bool atStart = false;
      for (LinkId link : graph.links())
        if (goalsOf[link] >> goal & 1) {
          settle(link, 0);
          company |= goalsOf[link];
          atStart |= graph[link].from == Origin;
        }
      while (std::optional<SpotId> spot = search.next())
        for (LinkId link : incoming[*spot])
          settle(link, costOf(*spot, goal));
      for (SpotId spot : graph.spots())
        costOf(spot, goal) = std::min(costOf(spot, goal), costOf(Origin, goal));
      if (!atStart && (taken >> goal & 1) == 0) {
        apart |= GoalSet{1} << goal;
        taken |= company;
      }
    }
  }
  float &costOf(SpotId spot, unsigned goal) { return costs[spot.index * goalCount + goal]; }

  /// The farthest goal must be reached; and each goal that stands apart needs a step of its own.
  double estimate(SpotId spot, GoalSet goals) {
    float farthest = 0;
    float nearestApart = HUGE_VALF;
    for (GoalSet rest = goals; rest != 0; rest &= rest - 1) {
      unsigned goal = std::countr_zero(rest);
      farthest = std::max(farthest, costOf(spot, goal));
      if (apart >> goal & 1)
        nearestApart = std::min(nearestApart, costOf(spot, goal));
    }
    return (goals & apart) == 0
               ? farthest
               : std::max(farthest, nearestApart + std::popcount(goals & apart) - 1);
  }

  void reach(Visit visit, double toBeat) {
    double total = visit.cost + estimate(visit.spot, visit.goals);
    if (total > toBeat - 1e-4)
      return;
    auto [known, isNew] = cheapest.try_emplace({visit.spot.index, visit.goals}, visit.cost);
    if (!isNew && known->second <= visit.cost)
      return;
    known->second = visit.cost;
    open.emplace(total, std::popcount(visit.goals), visits.size());
    visits.push_back(visit);
  }

  Tour tourTo(size_t index) const {
    std::vector<LinkId> links;
    for (; index != 0; index = visits[index].previous)
      links.push_back(visits[index].link);
    Tour tour;
    for (LinkId link : llvm::reverse(links))
      (graph[link].from == Origin ? tour.emplace_back() : tour.back()).push_back(link);
    return tour;
  }

  using Entry = std::tuple<double, int, size_t>;

  const TourProblem &problem;
  const GoalGraph &graph;
  size_t goalCount = 0;
  IdVector<LinkId, GoalSet> goalsOf;
  std::vector<float> costs;
  GoalSet apart = 0;
  std::vector<Visit> visits;
  llvm::DenseMap<std::pair<uint32_t, GoalSet>, double> cheapest;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
};

} // namespace

BoundedTour exactTour(const TourProblem &problem, double toBeat, size_t maxStates) {
  if (problem.graph.reachable().count() > MaxGoals || problem.graph.links().size() > MaxLinks)
    return {};
  return ExactSearch(problem).run(toBeat, maxStates);
}

} // namespace ambit
