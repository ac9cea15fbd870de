#include "Optimize/SetCover.h"

#include "Optimize/Cover/Lagrangian.h"
#include "Optimize/Cover/Searches.h"

#include <numeric>

namespace ambit {
namespace cover {
namespace {

/// Closes the gap between the best cover and the lower bound of one connected problem.
class GapCloser {
public:
  GapCloser(Problem connected, uint64_t seed, const Budget &budget)
      : problem(std::move(connected)), budget(budget), random(seed) {
    for (Cost cost : problem.costs)
      unit = std::gcd(unit, cost);
    for (Cost &cost : problem.costs)
      cost /= unit;
    weighted = !llvm::all_equal(problem.costs);
    offer(pricedGreedy(problem, {}));
    relaxation = relax(problem, initialPrices(problem), bestCost, 0, budget);
    bound = std::max(relaxation.bound(), packingBound(problem.holders, problem.costs));
  }

  /// Gives each search a turn, with twice the effort of the round before.
  void playRound(int round) {
    Effort effort = Effort{100'000} << std::min(round, 30);
    for (auto turn : {&GapCloser::tighten, &GapCloser::improve, &GapCloser::prove})
      if (!closed() && !budget.exhausted())
        (this->*turn)(effort);
  }

  bool closed() const { return bound >= bestCost; }
  Indices cover() const { return problem.inParent(best); }
  Cost cost() const { return bestCost * unit; }
  Cost lowerBound() const { return std::min(bound, bestCost) * unit; }

private:
  void offer(Indices cover) {
    dropRedundant(problem.sets, problem.costs, cover);
    if (Cost cost = problem.costOf(cover); cost < bestCost) {
      best = std::move(cover);
      bestCost = cost;
    }
  }

  void tighten(Effort effort) {
    constexpr Effort MinSteps = 30;
    constexpr Effort MaxSteps = 1000;
    Effort steps = std::min<Effort>(2 * effort / problem.sets.entries(), MaxSteps);
    if (steps < MinSteps || pricesSettled)
      return;
    pricesSettled = steps == MaxSteps;
    relaxation = relax(problem, relaxation.prices, bestCost, steps, budget);
    bound = std::max(bound, relaxation.bound());
    offer(pricedGreedy(problem, relaxation.prices));
  }

  /// The sets of least reduced cost, overall and for each element, and those of the best cover.
  llvm::BitVector promisingSets(size_t perElement) const {
    llvm::BitVector promising(problem.sets.size());
    auto keepCheapest = [&](Indices sets, size_t count) {
      auto end = sets.begin() + std::min(count, sets.size());
      std::nth_element(sets.begin(), end, sets.end(), [&](uint32_t a, uint32_t b) {
        return std::pair(relaxation.reducedCosts[a], a) < std::pair(relaxation.reducedCosts[b], b);
      });
      std::for_each(sets.begin(), end, [&](uint32_t set) { promising.set(set); });
    };
    keepCheapest(firstIndices(problem.sets.size()), perElement * problem.elements() / 4);
    for (uint32_t element : problem.holders.ids())
      keepCheapest(problem.holders[element], perElement);
    keepCheapest(best, best.size());
    return promising;
  }

  void improve(Effort effort) {
    if (effort < static_cast<Effort>(4 * problem.sets.entries()))
      return;
    size_t perElement = weighted ? random.between(5, 10) : random.between(20, 40);
    Problem core = problem.restricted(promisingSets(perElement));
    Indices start;
    for (uint32_t set : best)
      start.push_back(llvm::lower_bound(core.parentSet, set) - core.parentSet.begin());
    // Prices guide well only where the bound is near.
    bool nearBound = bestCost - bound <= bestCost / 8;
    for (Effort left = effort / 2; weighted && nearBound && pricesSettled && left > 0;) {
      std::vector<double> prices = relaxation.prices;
      for (double &price : prices)
        price *= 0.9 + 0.2 * random.unit();
      left -= core.sets.entries();
      Indices found = dive(core, std::move(prices), left, budget);
      if (core.costOf(found) <= core.costOf(start))
        start = std::move(found);
      if (core.costOf(start) <= bound || budget.exhausted())
        break;
    }
    offer(core.inParent(searchLocally(core, start, bound, random, effort, budget)));
  }

  /// Searches completely among the sets that could be part of a cheaper cover.
  void prove(Effort effort) {
    llvm::BitVector viable(problem.sets.size());
    Effort entries = 0;
    for (uint32_t set : problem.sets.ids())
      if (relaxation.boundWith(set) < bestCost && problem.costs[set] < bestCost) {
        viable.set(set);
        entries += problem.sets[set].size();
      }
    if (effort < 50 * entries)
      return;
    Problem narrowed = problem.restricted(viable);
    if (!narrowed.feasible()) {
      bound = bestCost;
      return;
    }
    Kernel kernel = kernelOf(narrowed.sets, narrowed.costs, budget);
    Cost taken = narrowed.costOf(kernel.taken);
    auto learn = [&](const Proof &proof) {
      bound = std::max(bound, std::min(bestCost, taken + proof.lowerBound));
      if (!proof.cover)
        return;
      Indices cover = kernel.rest.inParent(*proof.cover);
      llvm::append_range(cover, kernel.taken);
      offer(narrowed.inParent(cover));
    };
    learn({kernel.rest.elements() == 0 ? std::optional(Indices()) : std::nullopt, 0});
    for (auto search : {searchExhaustively, branchAndCut})
      if (!closed())
        learn(search(kernel.rest, bestCost - taken, effort, budget));
  }

  /// Costs are in multiples of `unit`, so that bounds can be rounded up.
  Problem problem;
  Cost unit = 0;
  bool weighted;
  const Budget &budget;
  Random random;
  Relaxation relaxation;
  bool pricesSettled = false;
  Indices best;
  Cost bestCost = INT64_MAX;
  Cost bound;
};

} // namespace
} // namespace cover

SetCover solveSetCover(const IndexLists &sets, llvm::ArrayRef<Cost> costs, const Budget &budget,
                       uint64_t seed, std::optional<Cost> affordable) {
  cover::Kernel kernel = cover::kernelOf(sets, costs, budget);
  std::vector<cover::GapCloser> parts;
  for (cover::Problem &part : cover::components(std::move(kernel.rest)))
    parts.emplace_back(std::move(part), seed, budget);

  // A kernel that was cut short depends on timing, even if the rest is then solved.
  SetCover result{.stopped = parts.empty()        ? StopReason::None
                             : kernel.isOutOfTime ? StopReason::Time
                                                  : budget.check()};
  for (int round = 0;; ++round) {
    result.cost = result.lowerBound = totalCost(costs, kernel.taken);
    for (const cover::GapCloser &part : parts) {
      result.cost += part.cost();
      result.lowerBound += part.lowerBound();
    }
    bool decided = affordable && (result.cost <= *affordable || result.lowerBound > *affordable);
    if (result.optimal() || decided || result.stopped != StopReason::None)
      break;
    for (cover::GapCloser &part : parts)
      part.playRound(round);
    result.stopped = budget.check();
  }

  result.sets = kernel.taken;
  for (const cover::GapCloser &part : parts)
    llvm::append_range(result.sets, part.cover());
  cover::dropRedundant(sets, costs, result.sets);
  llvm::sort(result.sets);
  result.cost = totalCost(costs, result.sets);
  return result;
}

} // namespace ambit
