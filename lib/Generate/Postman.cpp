// The directed postman problem with resets. Required arcs leave some nodes with more arrivals than
// departures; the cheapest flow that evens them out tells which arcs to repeat and where to reset.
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

/// How often a tour takes each arc, and how many tests end at each node.
struct Circulation {
  IdVector<GoalArcId, uint32_t> uses;
  IdVector<GoalNodeId, uint32_t> endings;
};

struct Balanced {
  /// Absent if the budget ran out.
  std::optional<Circulation> circulation;
  double lowerBound = 0;
};

Balanced balance(const TourProblem &problem, llvm::ArrayRef<GoalArcId> required) {
  const GoalGraph &graph = problem.graph;
  Circulation result{IdVector<GoalArcId, uint32_t>(graph.arcs().size()),
                     IdVector<GoalNodeId, uint32_t>(graph.nodes().size())};
  std::vector<int32_t> surpluses(graph.nodes().size());
  for (GoalArcId arc : required)
    if (std::exchange(result.uses[arc], 1) == 0) {
      --surpluses[graph[arc].from.index];
      ++surpluses[graph[arc].to.index];
    }
  auto cost = [&] {
    double sum = 0;
    for (GoalArcId arc : graph.arcs())
      sum += result.uses[arc] * problem.cost(arc);
    return sum;
  };

  // For each arc of the flow, its arc, or nothing for a reset. Loops and all but one of parallel
  // arcs can carry no useful flow, and neither can a reset where nothing is left over.
  std::vector<FlowArc> flowArcs;
  std::vector<GoalArcId> meaning;
  IdVector<GoalNodeId, GoalNodeId> lastSource(graph.nodes().size());
  for (GoalArcId arc : graph.arcs())
    if (auto [from, to, base] = graph[arc];
        from != to && std::exchange(lastSource[to], from) != from) {
      flowArcs.push_back(
          {from.index, to.index, static_cast<int32_t>(std::lround(problem.cost(arc) * CostScale))});
      meaning.push_back(arc);
    }
  for (GoalNodeId node : graph.nodes())
    if (surpluses[node.index] > 0) {
      flowArcs.push_back({node.index, Origin.index, 0});
      meaning.emplace_back();
    }

  Flow flow = cheapestFlow(surpluses, flowArcs, problem.budget());
  if (!flow.amounts)
    return {std::nullopt, cost() + flow.lowerBound / CostScale};
  for (auto [flowArc, arc, amount] : llvm::zip(flowArcs, meaning, *flow.amounts))
    (arc ? result.uses[arc] : result.endings[GoalNodeId(flowArc.from)]) += amount;
  double least = cost();
  return {std::move(result), least};
}

/// For each part of the circulation that the origin has no share in, its node nearest the start.
std::vector<GoalNodeId> findDetachedParts(const GoalGraph &graph, const Circulation &circulation) {
  llvm::IntEqClasses parts(graph.nodes().size());
  llvm::BitVector used(graph.nodes().size());
  for (GoalArcId arc : graph.arcs())
    if (circulation.uses[arc] != 0) {
      parts.join(graph[arc].from.index, graph[arc].to.index);
      used.set(graph[arc].to.index);
    }
  std::vector<GoalNodeId> detached;
  for (unsigned node : used.set_bits())
    if (parts.findLeader(node) == node)
      detached.emplace_back(node);
  return detached;
}

/// Hierholzer's algorithm. A reset is the way back to the origin.
Tour walkThrough(const GoalGraph &graph, Circulation circulation) {
  IdVector<GoalNodeId, IdRange<GoalArcId>> unused;
  for (GoalNodeId node : graph.nodes())
    unused.add(graph.arcsFrom(node));
  std::vector<std::pair<GoalNodeId, GoalArcId>> stack = {{Origin, GoalArcId()}};
  std::vector<GoalArcId> circuit;
  while (!stack.empty()) {
    GoalNodeId node = stack.back().first;
    IdRange<GoalArcId> &arcs = unused[node];
    while (!arcs.empty() && circulation.uses[GoalArcId(arcs.first)] == 0)
      ++arcs.first;
    if (!arcs.empty()) {
      --circulation.uses[GoalArcId(arcs.first)];
      stack.emplace_back(graph[GoalArcId(arcs.first)].to, GoalArcId(arcs.first));
    } else if (circulation.endings[node] != 0) {
      --circulation.endings[node];
      stack.emplace_back(Origin, GoalArcId());
    } else {
      circuit.push_back(stack.back().second);
      stack.pop_back();
    }
  }
  Tour tour;
  for (GoalArcId arc : llvm::reverse(circuit))
    if (arc)
      (graph[arc].from == Origin ? tour.emplace_back() : tour.back()).push_back(arc);
  return tour;
}

} // namespace

BoundedTour postmanTour(const TourProblem &problem, std::vector<GoalArcId> required) {
  const GoalGraph &graph = problem.graph;
  if (graph.arcsFrom(Origin).size() == 1)
    required.emplace_back(0);
  auto [circulation, bound] = balance(problem, required);

  // A detached part gets the arc by which it was found; in the end, its whole way from the origin.
  for (unsigned round = 0; circulation; ++round) {
    std::vector<GoalNodeId> detached = findDetachedParts(graph, *circulation);
    uint64_t steps =
        std::accumulate(circulation->uses.begin(), circulation->uses.end(), uint64_t{0});
    if (problem.meter().refusal(steps) != StopReason::None)
      break;
    if (detached.empty())
      return {walkThrough(graph, std::move(*circulation)), bound};
    if (round == MaxConnectingRounds) {
      for (GoalNodeId part : detached) {
        for (GoalArcId arc : graph.shortestWalk(part))
          ++circulation->uses[arc];
        ++circulation->endings[part];
      }
      continue;
    }
    for (GoalNodeId part : detached)
      required.push_back(graph.parentArc(part));
    circulation = balance(problem, required).circulation;
  }
  return {{}, bound};
}

} // namespace ambit
