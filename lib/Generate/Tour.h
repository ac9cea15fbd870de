// Suites as walks through a goal graph, and the ways to find cheap ones.
#pragma once

#include "Generate/SuiteMeter.h"
#include "Search/GoalGraph.h"

namespace ambit {

/// Each test is a walk from the origin.
using Tour = std::vector<std::vector<GoalArcId>>;

/// Cover every reachable goal at the least cost: steps + resetCost x tests.
struct TourProblem {
  const GoalGraph &graph;
  double resetCost = 1;

  double cost(GoalArcId arc) const { return graph[arc].from == Origin ? resetCost : 1; }
  double cost(const Tour &tour) const;
  const Budget &budget() const { return graph.graph().budget(); }
  SuiteMeter meter() const { return {budget(), graph.arcs().size()}; }
};

struct BoundedTour {
  /// Empty if none was found.
  Tour tour;
  double lowerBound = 0;
  /// Why the search for a cheaper one was cut short, or else the tour itself.
  StopReason stop = StopReason::None;
  /// Whether it is only the beginning of a tour that is too long for the limits.
  bool isCut = false;
};

/// The cheapest tour that it can find, and a bound for all tours.
BoundedTour planTour(const TourProblem &problem, std::optional<uint64_t> maxLength, uint64_t seed);

/// For each goal a shortest test, without those that are the start of another.
BoundedTour treeTests(const TourProblem &problem);

// The parts of planTour.

/// Takes all `required` arcs, by minimum-cost flow. It is the cheapest such tour, and meets its
/// bound, if they hang together with the origin. If it is past the limits, there is only a bound.
BoundedTour postmanTour(const TourProblem &problem, std::vector<GoalArcId> required);

/// Always goes to the nearest goal that is still open.
BoundedTour greedyTour(const TourProblem &problem);

/// Reorders the goals, and chooses again where each is met, until `enough` is reached, more work
/// brings nothing, or a fixed amount is done.
Tour improveTour(const TourProblem &problem, const Tour &tour, double enough, uint64_t seed);

/// Searches all tours that cost less than `toBeat`, if there are few enough goals and ways.
BoundedTour exactTour(const TourProblem &problem, double toBeat, size_t maxStates);

/// For each test, which of its arcs are the first in the tour to meet some goal.
std::vector<std::vector<bool>> firstMeetings(const GoalGraph &graph, const Tour &tour);

/// Drops the tests, and ends of tests, that meet nothing which the rest does not.
void trim(const GoalGraph &graph, Tour &tour);

/// Breadth-first searches forwards through a goal graph. One object serves many of them.
class ShortestWalks {
public:
  explicit ShortestWalks(const GoalGraph &graph) : graph(graph), marks(graph.nodes().size()) {}

  /// Shows `visit` each arc, with the steps up to and including it, nearest first, until it
  /// returns false.
  template <typename Visit>
  void search(GoalNodeId from, Visit visit) {
    marks[from] = {++round, 0, GoalArcId()};
    order.assign(1, from);
    for (size_t at = 0; at < order.size(); ++at) {
      uint32_t distance = marks[order[at]].distance + 1;
      for (GoalArcId arc : graph.arcsFrom(order[at])) {
        if (GoalNodeId to = graph[arc].to; marks[to].round != round) {
          marks[to] = {round, distance, arc};
          order.push_back(to);
        }
        if (!visit(arc, distance))
          return;
      }
    }
  }

  /// These are about the last search.
  std::optional<uint32_t> distance(GoalNodeId node) const {
    return marks[node].round == round ? std::optional(marks[node].distance) : std::nullopt;
  }
  void appendWalkTo(GoalNodeId node, std::vector<GoalArcId> &walk) const;

private:
  struct Mark {
    uint32_t round = 0;
    uint32_t distance = 0;
    GoalArcId arc;
  };

  const GoalGraph &graph;
  IdVector<GoalNodeId, Mark> marks;
  std::vector<GoalNodeId> order;
  uint32_t round = 0;
};

} // namespace ambit
