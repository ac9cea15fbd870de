// Large-neighbourhood search. A tour is an order of the goals and an arc for each; shortest paths
// fill the gaps. Each round removes some goals, inserts them again where they cost least, and then
// picks the best arcs for the new order by dynamic programming.
#include "Generate/Tour.h"
#include "Support/Random.h"

#include <cmath>

namespace ambit {
namespace {

/// Limits on work rather than time, so that the result repeats.
constexpr uint64_t MaxCandidates = 4000;
constexpr uint64_t DistanceWork = 100'000'000;
constexpr uint64_t SearchWork = 150'000'000;
constexpr uint64_t FirstWorkPerGoal = 100'000;
constexpr uint64_t RoundsPerGoal = 100;
constexpr size_t MaxCandidatesPerGoal = 96;
constexpr size_t MaxRemoved = 30;

class TourSearch {
public:
  TourSearch(const TourProblem &problem, uint64_t seed)
      : problem(problem), graph(problem.graph), walks(graph), random(seed) {}

  /// Returns false if the problem is too large.
  bool prepare(const Tour &tour) {
    uint64_t room = std::min(MaxCandidates, DistanceWork / graph.arcs().size());
    size_t goalCount = graph.reachable().count();
    if (goalCount > room)
      return false;
    size_t perGoal = std::min<size_t>(MaxCandidatesPerGoal, room / goalCount);
    for (const std::vector<GoalArcId> &test : tour)
      for (GoalArcId arc : test)
        offer(arc, perGoal);
    for (GoalArcId arc : graph.arcs())
      offer(arc, perGoal);
    measureDistances();
    return true;
  }

  /// Searches again, and longer, for as long as that pays.
  Tour run(double toBeat, double enough) {
    double cost = chooseArcs(best);
    for (uint64_t effort = FirstWorkPerGoal * best.size(); work < SearchWork; effort *= 4) {
      cost = anneal(cost, enough, std::min(effort, SearchWork - work));
      if (cost >= std::exchange(toBeat, cost) - 1e-6)
        break;
    }
    return expand(best);
  }

private:
  /// A candidate is an index into `arcs`. Candidate 0 stands for the time before the first test.
  struct Stop {
    uint32_t goal, candidate;
  };
  using Order = std::vector<Stop>;

  /// Improves on `best`, which costs `bestCost`, and returns its new cost.
  double anneal(double bestCost, double enough, uint64_t effort) {
    Order current = best;
    double currentCost = bestCost;
    uint64_t rounds = RoundsPerGoal * best.size();
    uint64_t workBefore = work;
    for (uint64_t round = 0; bestCost > enough + 1e-6; ++round) {
      double progress = std::max(static_cast<double>(round) / rounds,
                                 static_cast<double>(work - workBefore) / effort);
      if (progress >= 1 || (round % 64 == 63 && problem.budget().exhausted()))
        break;
      Order next = current;
      for (uint32_t goal : removeSome(next))
        insert(next, goal);
      double cost = chooseArcs(next);
      double temperature = 0.7 * (1 - progress);
      if (cost <= currentCost + temperature * -std::log1p(-random.unit())) {
        current = std::move(next);
        currentCost = cost;
      }
      if (currentCost < bestCost) {
        best = current;
        bestCost = currentCost;
      }
    }
    return bestCost;
  }

  void offer(GoalArcId arc, size_t perGoal) {
    auto wants = [&](uint32_t goal) { return candidatesOf[goal].size() < perGoal; };
    if (llvm::none_of(graph.goalsOf(arc), wants) || !offered.insert(arc).second)
      return;
    for (uint32_t goal : graph.goalsOf(arc)) {
      if (candidatesOf[goal].empty())
        best.push_back({goal, static_cast<uint32_t>(arcs.size())});
      if (candidatesOf[goal].size() < 2 * perGoal)
        candidatesOf[goal].push_back(arcs.size());
    }
    arcs.push_back(arc);
  }

  /// The cost of a new test up to and including the arc.
  double afresh(GoalArcId arc) const {
    GoalNodeId from = graph[arc].from;
    return problem.resetCost + (from == Origin ? 0 : graph.depth(from) + 1);
  }

  void measureDistances() {
    distances.resize(arcs.size() * arcs.size());
    std::map<GoalNodeId, std::vector<uint32_t>> endingAt = {{Origin, {0}}};
    for (uint32_t candidate = 1; candidate < arcs.size(); ++candidate)
      endingAt[graph[arcs[candidate]].to].push_back(candidate);
    for (const auto &[node, candidates] : endingAt) {
      walks.search(node, [](GoalArcId, uint32_t) { return true; });
      for (uint32_t to = 1; to < arcs.size(); ++to) {
        std::optional<uint32_t> steps =
            node == Origin ? std::nullopt : walks.distance(graph[arcs[to]].from);
        float cost = std::min<double>(afresh(arcs[to]), steps ? *steps + 1.0 : HUGE_VAL);
        for (uint32_t from : candidates)
          distances[from * arcs.size() + to] = from == to ? 0 : cost;
      }
    }
  }

  /// From having taken one candidate to having taken the other.
  float distance(uint32_t from, uint32_t to) const { return distances[from * arcs.size() + to]; }

  std::vector<uint32_t> removeSome(Order &order) {
    size_t count = 1 + random.below(std::min(order.size(), MaxRemoved));
    bool together = random.chance(0.5);
    size_t at = random.below(order.size() - count + 1);
    std::vector<uint32_t> removed;
    while (removed.size() < count) {
      at = together ? at : random.below(order.size());
      removed.push_back(order[at].goal);
      order.erase(order.begin() + at);
    }
    random.shuffle(removed);
    return removed;
  }

  void insert(Order &order, uint32_t goal) {
    const std::vector<uint32_t> &candidates = candidatesOf[goal];
    double noise = random.chance(0.5) ? 0.5 : 3;
    double least = HUGE_VAL;
    std::pair<size_t, uint32_t> cheapest;
    for (size_t at = 0; at <= order.size(); ++at) {
      uint32_t before = at == 0 ? 0 : order[at - 1].candidate;
      // Nothing needs to lead back to candidate 0, so that distance is 0.
      uint32_t after = at == order.size() ? 0 : order[at].candidate;
      double saved = distance(before, after) - noise * random.unit();
      for (uint32_t candidate : candidates)
        if (double extra = distance(before, candidate) + distance(candidate, after) - saved;
            extra < least) {
          least = extra;
          cheapest = {at, candidate};
        }
    }
    work += (order.size() + 1) * (candidates.size() + 1) * 2;
    order.insert(order.begin() + cheapest.first, {goal, cheapest.second});
  }

  /// Gives each stop the candidate that makes the whole order cheapest, and returns that cost.
  double chooseArcs(Order &order) {
    layers.assign(1, {0, 0, 0});
    size_t previous = 0;
    for (Stop stop : order) {
      size_t start = layers.size();
      for (uint32_t candidate : candidatesOf[stop.goal]) {
        Choice cheapest{HUGE_VALF, candidate, 0};
        for (uint32_t at = previous; at < start; ++at)
          if (float cost = layers[at].cost + distance(layers[at].candidate, candidate);
              cost < cheapest.cost)
            cheapest = {cost, candidate, at};
        layers.push_back(cheapest);
      }
      work += (start - previous + 4) * (layers.size() - start);
      previous = start;
    }
    const Choice *choice =
        &*std::min_element(layers.begin() + previous, layers.end(),
                           [](const Choice &a, const Choice &b) { return a.cost < b.cost; });
    double total = choice->cost;
    for (Stop &stop : llvm::reverse(order)) {
      stop.candidate = choice->candidate;
      choice = &layers[choice->previous];
    }
    return total;
  }

  Tour expand(const Order &order) {
    Tour tour;
    uint32_t last = 0;
    for (Stop stop : order) {
      if (std::exchange(last, stop.candidate) == stop.candidate)
        continue;
      GoalArcId arc = arcs[stop.candidate];
      GoalNodeId from = graph[arc].from;
      if (!tour.empty())
        walks.search(graph[tour.back().back()].to,
                     [&](GoalArcId, uint32_t) { return !walks.distance(from); });
      if (!tour.empty() && walks.distance(from) && *walks.distance(from) + 1 <= afresh(arc))
        walks.appendWalkTo(from, tour.back());
      else
        tour.push_back(graph.shortestWalk(from));
      tour.back().push_back(arc);
    }
    return tour;
  }

  struct Choice {
    float cost;
    uint32_t candidate, previous;
  };

  const TourProblem &problem;
  const GoalGraph &graph;
  ShortestWalks walks;
  Random random;
  std::vector<GoalArcId> arcs = {GoalArcId()};
  std::set<GoalArcId> offered;
  std::vector<std::vector<uint32_t>> candidatesOf{graph.reachable().size()};
  std::vector<float> distances;
  Order best;
  std::vector<Choice> layers;
  uint64_t work = 0;
};

} // namespace

Tour improveTour(const TourProblem &problem, const Tour &tour, double enough, uint64_t seed) {
  TourSearch search(problem, seed);
  return search.prepare(tour) ? search.run(problem.cost(tour), enough) : tour;
}

} // namespace ambit
