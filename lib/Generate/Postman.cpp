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

  // The flow has arcs of the graph, and then resets. Loops and all but one of parallel arcs can
  // carry no useful flow, and neither can a reset where nothing is left over.
  std::vector<FlowArc> flowArcs;
  flowArcs.reserve(graph.arcs().size() + graph.nodes().size());
  llvm::BitVector isInFlow(graph.arcs().size());
  IdVector<GoalNodeId, GoalNodeId> lastSource(graph.nodes().size());
  for (GoalArcId arc : graph.arcs())
    if (auto [from, to, base] = graph[arc];
        from != to && std::exchange(lastSource[to], from) != from) {
      flowArcs.push_back(
          {from.index, to.index, static_cast<int32_t>(std::lround(problem.cost(arc) * CostScale))});
      isInFlow.set(arc.index);
    }
  for (GoalNodeId node : graph.nodes())
    if (surpluses[node.index] > 0)
      flowArcs.push_back({node.index, Origin.index, 0});

  Flow flow = cheapestFlow(surpluses, std::move(flowArcs), problem.budget());
  if (!flow.amounts)
    return {std::nullopt, cost() + flow.lowerBound / CostScale};
  auto amount = flow.amounts->begin();
  for (uint32_t arc : isInFlow.set_bits())
    result.uses[GoalArcId(arc)] += *amount++;
  for (GoalNodeId node : graph.nodes())
    if (surpluses[node.index] > 0)
      result.endings[node] = *amount++;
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

/// A way out of a node. A reset has no arc, and is the way back to the origin.
struct TourExit {
  GoalArcId arc;
  uint32_t uses;
  /// Where the exits of its target begin.
  uint32_t target;
};

/// Each node's exits lie side by side, so that a step costs one look into memory. The first is no
/// exit, but has as its `target` the next one to try; the last is the reset.
std::vector<TourExit> exitsOf(const GoalGraph &graph, const Circulation &circulation) {
  auto firstOf = [&](GoalNodeId node) { return graph.arcsFrom(node).first + 2 * node.index; };
  std::vector<TourExit> exits;
  exits.reserve(graph.arcs().size() + 2 * graph.nodes().size());
  for (GoalNodeId node : graph.nodes()) {
    exits.push_back({{}, 0, firstOf(node) + 1});
    for (GoalArcId arc : graph.arcsFrom(node))
      exits.push_back({arc, circulation.uses[arc], firstOf(graph[arc].to)});
    exits.push_back({{}, circulation.endings[node], firstOf(Origin)});
  }
  return exits;
}

/// Hierholzer's algorithm.
Tour walkThrough(const GoalGraph &graph, const Circulation &circulation) {
  std::vector<TourExit> exits = exitsOf(graph, circulation);
  std::vector<std::pair<uint32_t, GoalArcId>> stack = {{0, GoalArcId()}};
  std::vector<GoalArcId> circuit;
  while (!stack.empty()) {
    uint32_t &next = exits[stack.back().first].target;
    while (exits[next].uses == 0 && exits[next].arc)
      ++next;
    if (TourExit &exit = exits[next]; exit.uses != 0) {
      --exit.uses;
      stack.emplace_back(exit.target, exit.arc);
    } else {
      circuit.push_back(stack.back().second);
      stack.pop_back();
    }
  }
  Tour tour;
  for (GoalArcId arc : llvm::reverse(circuit))
    if (arc)
      (arc.index < graph.arcsFrom(Origin).last ? tour.emplace_back() : tour.back()).push_back(arc);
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
      return {walkThrough(graph, *circulation), bound};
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
