#include "Generate/SuitePlan.h"

#include "Generate/KnownSteps.h"
#include "Generate/Tour.h"

namespace ambit {
namespace {

/// Planning on a larger graph takes longer than it is worth, unless the goals are many too.
constexpr uint64_t MaxPlannedArcs = 2'000'000, MaxPartialArcs = 500'000, ManyGoals = 20'000;
constexpr uint64_t MaxAttempts = 6;
constexpr Work WorkForAttempts = secondsOfWork(0.8);

double costOf(llvm::ArrayRef<Run> runs, const GeneratorOptions &options) {
  return totalLength(runs) + options.resetCost * runs.size();
}

BoundedTour planOn(const GoalGraph &graph, const Goals &goals, const GeneratorOptions &options) {
  TourProblem problem{graph, options.resetCost};
  return options.strategy == GeneratorStrategy::Tree
             ? treeTests(problem)
             : planTour(problem, goals.maxLength(), options.seed);
}

PlannedSuite planOnGraph(Portfolio &search, const GeneratorOptions &options) {
  const GoalGraph &graph = search.exhaustive.scanner.goalGraph();
  BoundedTour tour = planOn(graph, search.goals, options);
  bool lacksGoals = graph.reachable() != search.ledger.reached();
  PlannedSuite plan{.stop = lacksGoals ? graph.stopReason() : tour.stop,
                    .isCut = tour.isCut || lacksGoals};
  for (const std::vector<GoalArcId> &test : tour.tour)
    plan.runs.push_back(search.graph.runOf(graph.pathOf(test)));
  // A bound from part of the graph says nothing about tests that leave that part.
  if (search.graph.isComplete() && graph.stopReason() == StopReason::None)
    plan.lowerBound = tour.lowerBound;
  return plan;
}

/// Searches differ in their luck, so where they are cheap there are several. The best comes first.
std::vector<std::vector<Run>> shortSuites(Portfolio &search, const GeneratorOptions &options) {
  const llvm::BitVector &reached = search.ledger.reached();
  Work end = search.work() + WorkForAttempts;
  std::vector<std::vector<Run>> suites = {
      search.shorten(search.witnesses(reached), reached, options.resetCost)};
  for (uint64_t attempt = 1; attempt < MaxAttempts && search.work() < end; ++attempt)
    if (auto runs = search.searchAgain(attempt, end - search.work()))
      suites.push_back(search.shorten(std::move(*runs), reached, options.resetCost));
  llvm::stable_sort(suites,
                    [&](auto &a, auto &b) { return costOf(a, options) < costOf(b, options); });
  return suites;
}

PlannedSuite planOnWitnesses(Portfolio &search, const GeneratorOptions &options) {
  const llvm::BitVector &reached = search.ledger.reached();
  const Budget &budget = search.graph.budget();
  bool isTree = options.strategy == GeneratorStrategy::Tree;
  std::vector<Run> runs, all;
  if (isTree)
    for (auto goal = reached.set_bits_begin();
         goal != reached.set_bits_end() && !budget.exhausted(); ++goal)
      all.push_back(runs.emplace_back(search.witness(*goal).run));
  if (!isTree || budget.exhausted()) {
    std::vector<std::vector<Run>> suites = shortSuites(search, options);
    runs = suites.front();
    for (std::vector<Run> &suite : suites)
      std::ranges::move(suite, std::back_inserter(all));
  }

  // Where the runs meet, a tour may cross from one to another.
  KnownSteps known(search.graph.system(), all);
  Graph sparse(known, budget);
  sparse.explore();
  if (!sparse.isComplete())
    return {std::move(runs)};
  GoalGraph graph(sparse, search.goals, reached, search.goals.maxLength());
  BoundedTour tour = planOn(graph, search.goals, options);
  std::vector<Run> toured;
  for (const std::vector<GoalArcId> &test : tour.tour)
    toured.push_back(known.originalOf(sparse, graph.pathOf(test)));
  bool isBetter = graph.reachable() == reached && !tour.isCut &&
                  (isTree || costOf(toured, options) < costOf(runs, options));
  return {std::move(isBetter ? toured : runs)};
}

} // namespace

PlannedSuite planSuite(Portfolio &search, const GeneratorOptions &options) {
  const Graph &graph = search.graph;
  const llvm::BitVector &reached = search.ledger.reached();
  bool hasAll = search.exhaustive.scanner.found() == reached;
  bool isListed = graph.expandedCount() == graph.nodes().size();
  bool needsGraph = search.goals.reads() == Monitor::Reads::Graph || reached.count() > ManyGoals ||
                    options.strategy == GeneratorStrategy::Tree;
  std::optional<PlannedSuite> best;
  if (hasAll && (needsGraph || graph.arcs().size() <= (isListed ? MaxPlannedArcs : MaxPartialArcs)))
    best = planOnGraph(search, options);
  if (reached.any() &&
      (!best || (!needsGraph && search.options.guides && (!isListed || best->isCut)))) {
    PlannedSuite other = planOnWitnesses(search, options);
    if (!best || best->isCut || costOf(other.runs, options) < costOf(best->runs, options))
      best = std::move(other);
  }
  PlannedSuite plan = std::move(best).value_or(PlannedSuite());
  // All that is certain in any case is that one test is needed.
  if (!plan.runs.empty())
    plan.lowerBound = std::max(plan.lowerBound, options.resetCost);
  return plan;
}

} // namespace ambit
