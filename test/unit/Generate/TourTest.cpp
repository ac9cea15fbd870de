#include "Generate/Tour.h"
#include "Generate/Transshipment.h"
#include "IR/LtsBuilder.h"
#include "Search/Objective.h"
#include "Support/Random.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

/// Sends one unit at a time along a cheapest way, which Bellman and Ford's method finds.
int64_t naiveFlowCost(std::vector<int32_t> surpluses, llvm::ArrayRef<FlowArc> arcs) {
  constexpr int64_t Far = INT64_MAX / 2;
  std::vector<int> amounts(arcs.size());
  int64_t total = 0;
  for (size_t source = 0; source < surpluses.size(); ++source)
    for (; surpluses[source] > 0; --surpluses[source]) {
      std::vector<int64_t> distances(surpluses.size(), Far);
      std::vector<size_t> cameBy(surpluses.size());
      distances[source] = 0;
      auto relax = [&](size_t arc, uint32_t from, uint32_t to, int64_t cost) {
        if (distances[from] != Far && distances[from] + cost < distances[to]) {
          distances[to] = distances[from] + cost;
          cameBy[to] = arc;
        }
      };
      for (size_t round = 0; round < surpluses.size(); ++round)
        for (auto [index, arc] : llvm::enumerate(arcs)) {
          relax(index, arc.from, arc.to, arc.cost);
          if (amounts[index] > 0)
            relax(index, arc.to, arc.from, -arc.cost);
        }
      size_t node = llvm::min_element(surpluses) - surpluses.begin();
      ++surpluses[node];
      total += distances[node];
      while (node != source) {
        const FlowArc &arc = arcs[cameBy[node]];
        amounts[cameBy[node]] += arc.to == node ? 1 : -1;
        node = arc.to == node ? arc.from : arc.to;
      }
    }
  return total;
}

TEST(Transshipment, IsAsCheapAsSendingOneUnitAtATime) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    uint32_t nodes = random.between(2, 25);
    int64_t dearest = seed % 2 == 0 ? 2 : 1000;
    std::vector<FlowArc> arcs;
    std::vector<int32_t> surpluses(nodes);
    for (uint32_t at = 0; at < 3 * nodes; ++at) {
      uint32_t from = at % nodes;
      uint32_t to = (from + 1 + (at < nodes ? 0 : random.below(nodes - 1))) % nodes;
      arcs.push_back({from, to, static_cast<int32_t>(random.between(0, dearest))});
      ++surpluses[random.below(nodes)];
      --surpluses[random.below(nodes)];
    }
    Flow flow = cheapestFlow(surpluses, arcs, Budget());
    int64_t least = naiveFlowCost(surpluses, arcs);
    int64_t cost = 0;
    for (auto [arc, amount] :
         llvm::zip_equal(arcs, flow.amounts.value_or(std::vector<uint32_t>(arcs.size())))) {
      cost += int64_t{arc.cost} * amount;
      surpluses[arc.from] -= amount;
      surpluses[arc.to] += amount;
    }
    EXPECT_EQ(surpluses, std::vector<int32_t>(nodes)) << seed;
    EXPECT_EQ(cost, least) << seed;
    EXPECT_EQ(flow.lowerBound, least) << seed;
  }
}

Model randomRing(uint32_t states) {
  Model model;
  LtsBuilder builder(model);
  Random random(1);
  auto state = [&](uint64_t number) { return builder.state(std::to_string(number % states), {}); };
  StateId initial = state(0);
  model.states[RootState].initial = {initial};
  for (uint32_t from = 0; from < states; ++from)
    for (const char *input : {"a", "b", "c"})
      builder.transition(state(from), {.trigger = builder.event(EventKind::Input, input, {})},
                         state(*input == 'a' ? from + 1 : random.below(states)), {});
  return model;
}

/// Fails if a test is no walk from the origin.
size_t transitionsTaken(const GoalGraph &goals, const Tour &tour) {
  std::set<uint32_t> taken;
  for (const std::vector<GoalArcId> &test : tour) {
    GoalNodeId at = Origin;
    for (GoalArcId arc : test) {
      EXPECT_EQ(std::exchange(at, goals[arc].to), goals[arc].from);
      for (const Fact &fired : factsOf(goals.graph().facts(goals[arc].base), FactKind::Fired))
        taken.insert(fired.id);
    }
  }
  return taken.size();
}

TEST(Tour, IsWholeAndHasABoundWhenTimeIsUp) {
  Model model = randomRing(20'000);
  std::optional<Budget> budget(std::in_place, Limits{.seconds = 1e6});
  Diagnostics diags;
  auto objective = Objective::create(model, {"all-transitions"}, {}, {}, *budget, diags);
  std::vector<Objective::Part *> parts = objective->monitorParts();
  auto search = objective->settle(parts, objective->unmetBy(parts, {}), Portfolio::Use::Testing);
  const GoalGraph *goals = &search->exhaustive.scanner.goalGraph();
  TourProblem problem{*goals};
  BoundedTour best = planTour(problem, std::nullopt, 1);
  EXPECT_EQ(transitionsTaken(*goals, best.tour), model.transitions.size());
  EXPECT_EQ(problem.cost(best.tour), best.lowerBound);
  EXPECT_EQ(best.stop, StopReason::None);

  budget.emplace(Limits{.seconds = 0});
  BoundedTour hasty = planTour(problem, std::nullopt, 1);
  EXPECT_EQ(transitionsTaken(*goals, hasty.tour), model.transitions.size());
  EXPECT_EQ(hasty.stop, StopReason::Time);
  EXPECT_GT(hasty.lowerBound, model.transitions.size() + 1);
  EXPECT_LE(hasty.lowerBound, best.lowerBound);
}

} // namespace
} // namespace ambit
