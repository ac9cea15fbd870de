// Tries the ways to find a tour, cheapest first, until one meets the lower bound.
#include "Generate/Tour.h"

namespace ambit {
namespace {

/// The states that the exact search may visit, before the tour is improved and after.
constexpr size_t QuickSearch = 5'000, FullSearch = 100'000;

class TourPlanner {
public:
  TourPlanner(const TourProblem &problem, std::optional<uint64_t> maxLength)
      : problem(problem), graph(problem.graph), maxLength(maxLength) {}

  BoundedTour plan(uint64_t seed) {
    if (graph.reachable().none())
      return {};
    bound = countingBound();
    std::vector<GoalArcId> forced = forcedArcs();
    if (!forced.empty()) {
      BoundedTour flow = postmanTour(problem, std::move(forced));
      bound = std::max(bound, flow.lowerBound);
      consider(std::move(flow.tour));
    }
    if (!isDone()) {
      BoundedTour greedy = greedyTour(problem);
      if (!greedy.isCut)
        consider(std::move(greedy.tour));
      else if (whole.empty())
        return {.tour = finished(std::move(greedy.tour)), .stop = greedy.stop, .isCut = true};
    }
    // Improving takes longer in a larger graph, so more may be spent on avoiding it.
    searchExactly(std::clamp<size_t>(graph.arcs().size(), QuickSearch, FullSearch));
    polish();
    if (!isDone() && !problem.budget().exhausted()) {
      consider(improveTour(problem, whole, bound, seed));
      polish();
    }
    searchExactly(FullSearch);
    return {best, bound, isDone() ? StopReason::None : problem.budget().check()};
  }

private:
  bool isDone() const { return !whole.empty() && problem.cost(whole) <= bound + 1e-6; }

  void searchExactly(size_t maxStates) {
    if (isDone() || problem.budget().exhausted())
      return;
    // A large graph has had the full search already, and only a cheaper tour would change it.
    std::pair search(problem.cost(whole), maxStates);
    if (std::exchange(lastSearch, search) == search)
      return;
    BoundedTour exact = exactTour(problem, problem.cost(whole), maxStates);
    bound = std::max(bound, exact.lowerBound);
    consider(std::move(exact.tour));
  }

  /// A test must reach the deepest goal, and goals that share no arc need a step each.
  double countingBound() const {
    llvm::BitVector open = graph.reachable();
    llvm::BitVector excluded(open.size());
    uint32_t deepest = 0;
    for (GoalArcId arc : graph.arcs()) {
      GoalNodeId from = graph[arc].from;
      llvm::ArrayRef<uint32_t> goals = graph.goalsOf(arc);
      for (uint32_t goal : goals) {
        if (open[goal] && from != Origin)
          deepest = graph.depth(from) + 1;
        open.reset(goal);
      }
      // Of the goals on an arc, only the last that is still counted stays so.
      bool mayKeep = from != Origin;
      for (uint32_t goal : llvm::reverse(goals))
        if (!excluded[goal] && !std::exchange(mayKeep, false))
          excluded.set(goal);
    }
    return problem.resetCost +
           std::max<double>(deepest, graph.reachable().count() - excluded.count());
  }

  /// Those that alone meet some goal.
  std::vector<GoalArcId> forcedArcs() const {
    std::vector<uint32_t> ways(graph.reachable().size());
    for (GoalArcId arc : graph.arcs())
      for (uint32_t goal : graph.goalsOf(arc))
        ++ways[goal];
    std::vector<GoalArcId> forced;
    for (GoalArcId arc : graph.arcs())
      if (llvm::any_of(graph.goalsOf(arc), [&](uint32_t goal) { return ways[goal] == 1; }))
        forced.push_back(arc);
    return forced;
  }

  /// Keeps the arcs at which the best tour meets its goals, and joins them in the cheapest way.
  void polish() {
    if (isDone())
      return;
    std::vector<GoalArcId> kept;
    for (auto [test, isFirst] : llvm::zip(whole, firstMeetings(graph, whole)))
      for (size_t at = 0; at < test.size(); ++at)
        if (isFirst[at])
          kept.push_back(test[at]);
    consider(postmanTour(problem, kept).tour);
  }

  void consider(Tour tour) {
    llvm::BitVector open = graph.reachable();
    for (const std::vector<GoalArcId> &test : tour)
      for (GoalArcId arc : test)
        for (uint32_t goal : graph.goalsOf(arc))
          open.reset(goal);
    if (open.any())
      return;
    trim(graph, tour);
    if (whole.empty() || problem.cost(tour) < problem.cost(whole))
      whole = tour;
    tour = finished(std::move(tour));
    if (best.empty() || problem.cost(tour) < problem.cost(best))
      best = std::move(tour);
  }

  /// With tests that are short enough, and lead to their purpose's end.
  Tour finished(Tour tour) const {
    if (maxLength)
      trim(graph, tour = split(tour));
    for (std::vector<GoalArcId> &test : tour)
      graph.finish(test);
    return tour;
  }

  /// Follows the tour, and starts a new test by a shortest way wherever the next goal does not fit.
  Tour split(const Tour &tour) const {
    Tour result;
    llvm::BitVector open = graph.reachable();
    for (const std::vector<GoalArcId> &test : tour) {
      size_t copied = 0;
      for (size_t at = 0; at < test.size(); ++at) {
        if (llvm::none_of(graph.goalsOf(test[at]), [&](uint32_t goal) { return open[goal]; }))
          continue;
        const GoalArc &arc = graph[test[at]];
        size_t known = copied == 0 ? 0 : result.back().size();
        if (copied != 0 && known + at - copied + graph.stepsToEnd(arc.to) <= *maxLength) {
          result.back().insert(result.back().end(), test.begin() + copied, test.begin() + at);
        } else {
          result.push_back(graph.shortestWalk(arc.from));
          known = 0;
        }
        result.back().push_back(test[at]);
        copied = at + 1;
        for (GoalArcId taken : llvm::drop_begin(result.back(), known))
          for (uint32_t goal : graph.goalsOf(taken))
            open.reset(goal);
      }
    }
    return result;
  }

  const TourProblem &problem;
  const GoalGraph &graph;
  std::optional<uint64_t> maxLength;
  double bound = 0;
  std::pair<double, size_t> lastSearch;
  /// The cheapest tour so far, and the cheapest once finished.
  Tour whole, best;
};

} // namespace

BoundedTour planTour(const TourProblem &problem, std::optional<uint64_t> maxLength, uint64_t seed) {
  return TourPlanner(problem, maxLength).plan(seed);
}

} // namespace ambit
