// The directed postman problem with resets. Required links leave some spots with more arrivals than
// departures; the cheapest flow that evens them out tells which links to repeat and where to reset.
#include "Generate/Tour.h"
#include "Generate/Transshipment.h"

#include <llvm/ADT/IntEqClasses.h>

#include <cmath>
#include <numeric>

namespace ambit {
namespace {

/// Costs are whole numbers of this part of a step.
constexpr int64_t CostScale = 1000;
constexpr unsigned MaxConnectingRounds = 3;

/// How often a tour takes each link, and how many tests end at each spot.
struct Circulation {
  IdVector<LinkId, uint32_t> uses;
  IdVector<SpotId, uint32_t> endings;
};

struct Balanced {
  /// Absent if the budget ran out.
  std::optional<Circulation> circulation;
  double lowerBound = 0;
};

Balanced balance(const TourProblem &problem, llvm::ArrayRef<LinkId> required) {
  const GoalGraph &graph = problem.graph;
  Circulation result{IdVector<LinkId, uint32_t>(graph.links().size()),
                     IdVector<SpotId, uint32_t>(graph.spots().size())};
  std::vector<int32_t> surpluses(graph.spots().size());
  for (LinkId link : required)
    if (std::exchange(result.uses[link], 1) == 0) {
      --surpluses[graph[link].from.index];
      ++surpluses[graph[link].to.index];
    }
  auto cost = [&] {
    double sum = 0;
    for (LinkId link : graph.links())
      sum += result.uses[link] * problem.cost(link);
    return sum;
  };

  // For each edge, its link, or nothing for a reset. Loops and all but one of parallel links can
  // carry no useful flow, and neither can a reset where nothing is left over.
  std::vector<FlowEdge> edges;
  std::vector<LinkId> meaning;
  IdVector<SpotId, SpotId> lastSource(graph.spots().size());
  for (LinkId link : graph.links())
    if (auto [from, to, arc] = graph[link];
        from != to && std::exchange(lastSource[to], from) != from) {
      edges.push_back({from.index, to.index,
                       static_cast<int32_t>(std::lround(problem.cost(link) * CostScale))});
      meaning.push_back(link);
    }
  for (SpotId spot : graph.spots())
    if (surpluses[spot.index] > 0) {
      edges.push_back({spot.index, Origin.index, 0});
      meaning.emplace_back();
    }

  Flow flow = cheapestFlow(surpluses, edges, problem.budget());
  if (!flow.amounts)
    return {std::nullopt, cost() + flow.lowerBound / CostScale};
  for (auto [edge, link, amount] : llvm::zip(edges, meaning, *flow.amounts))
    (link ? result.uses[link] : result.endings[SpotId(edge.from)]) += amount;
  double least = cost();
  return {std::move(result), least};
}

/// For each part of the circulation that the origin has no share in, its spot nearest the start.
std::vector<SpotId> findIslands(const GoalGraph &graph, const Circulation &circulation) {
  llvm::IntEqClasses parts(graph.spots().size());
  llvm::BitVector used(graph.spots().size());
  for (LinkId link : graph.links())
    if (circulation.uses[link] != 0) {
      parts.join(graph[link].from.index, graph[link].to.index);
      used.set(graph[link].to.index);
    }
  std::vector<SpotId> islands;
  for (unsigned spot : used.set_bits())
    if (parts.findLeader(spot) == spot)
      islands.emplace_back(spot);
  return islands;
}

/// Hierholzer's algorithm. A reset is the way back to the origin.
Tour walkThrough(const GoalGraph &graph, Circulation circulation) {
  IdVector<SpotId, IdRange<LinkId>> unused;
  for (SpotId spot : graph.spots())
    unused.add(graph.linksFrom(spot));
  std::vector<std::pair<SpotId, LinkId>> stack = {{Origin, LinkId()}};
  std::vector<LinkId> circuit;
  while (!stack.empty()) {
    SpotId spot = stack.back().first;
    IdRange<LinkId> &links = unused[spot];
    while (!links.empty() && circulation.uses[LinkId(links.first)] == 0)
      ++links.first;
    if (!links.empty()) {
      --circulation.uses[LinkId(links.first)];
      stack.emplace_back(graph[LinkId(links.first)].to, LinkId(links.first));
    } else if (circulation.endings[spot] != 0) {
      --circulation.endings[spot];
      stack.emplace_back(Origin, LinkId());
    } else {
      circuit.push_back(stack.back().second);
      stack.pop_back();
    }
  }
  Tour tour;
  for (LinkId link : llvm::reverse(circuit))
    if (link)
      (graph[link].from == Origin ? tour.emplace_back() : tour.back()).push_back(link);
  return tour;
}

} // namespace

BoundedTour postmanTour(const TourProblem &problem, std::vector<LinkId> required) {
  const GoalGraph &graph = problem.graph;
  if (graph.linksFrom(Origin).size() == 1)
    required.emplace_back(0);
  auto [circulation, bound] = balance(problem, required);

  // An island gets the link by which it was found; in the end, its whole way from the origin.
  for (unsigned round = 0; circulation; ++round) {
    std::vector<SpotId> islands = findIslands(graph, *circulation);
    uint64_t steps =
        std::accumulate(circulation->uses.begin(), circulation->uses.end(), uint64_t{0});
    if (problem.meter().refusal(steps) != StopReason::None)
      break;
    if (islands.empty())
      return {walkThrough(graph, std::move(*circulation)), bound};
    if (round == MaxConnectingRounds) {
      for (SpotId island : islands) {
        for (LinkId link : graph.shortestWalk(island))
          ++circulation->uses[link];
        ++circulation->endings[island];
      }
      continue;
    }
    for (SpotId island : islands)
      required.push_back(graph.parentLink(island));
    circulation = balance(problem, required).circulation;
  }
  return {{}, bound};
}

} // namespace ambit
