// After Caprara, Fischetti and Toth, "A heuristic method for the set covering problem" (1999).
#include "Optimize/Cover/Lagrangian.h"

#include <cmath>
#include <numeric>
#include <queue>

namespace ambit::cover {
namespace {

/// Costs are whole, so a bound rounds up; the margin keeps rounding errors on the safe side.
Cost roundBound(double value) { return std::ceil(value - 1e-6 - std::abs(value) * 1e-9); }

double reducedCost(const Problem &problem, llvm::ArrayRef<double> prices, uint32_t set) {
  double cost = problem.costs[set];
  for (uint32_t element : problem.sets[set])
    cost -= prices[element];
  return cost;
}

/// Completes `relaxation` from its prices. `shortfall` becomes the subgradient.
void evaluatePrices(const Problem &problem, Relaxation &relaxation, std::vector<int> &shortfall) {
  shortfall.assign(problem.elements(), 1);
  relaxation.reducedCosts.resize(problem.sets.size());
  relaxation.value = std::accumulate(relaxation.prices.begin(), relaxation.prices.end(), 0.0);
  for (uint32_t set : problem.sets.ids()) {
    double cost = relaxation.reducedCosts[set] = reducedCost(problem, relaxation.prices, set);
    if (cost >= 0)
      continue;
    relaxation.value += cost;
    for (uint32_t element : problem.sets[set])
      --shortfall[element];
  }
}

} // namespace

Cost Relaxation::bound() const { return roundBound(value); }

Cost Relaxation::boundWith(uint32_t set) const {
  return roundBound(value + std::max(reducedCosts[set], 0.0));
}

std::vector<double> initialPrices(const Problem &problem) {
  std::vector<double> prices(problem.elements(), INFINITY);
  for (uint32_t set : problem.sets.ids()) {
    double share = static_cast<double>(problem.costs[set]) / problem.sets[set].size();
    for (uint32_t element : problem.sets[set])
      prices[element] = std::min(prices[element], share);
  }
  return prices;
}

Relaxation relax(const Problem &problem, std::vector<double> prices, Cost upperBound, int maxSteps,
                 const Budget &budget) {
  // Keeping part of the last direction damps the zigzag of plain subgradient steps.
  constexpr double Momentum = 0.7;
  constexpr double SmallestPace = 1e-4;
  const int patience = std::clamp(maxSteps / 25, 5, 40);

  Relaxation current{std::move(prices)};
  std::vector<int> shortfall;
  evaluatePrices(problem, current, shortfall);
  Relaxation best = current;
  std::vector<double> direction(problem.elements());
  double pace = 0.5;
  for (int step = 0, idle = 0; step < maxSteps && pace > SmallestPace; ++step) {
    if (best.bound() >= upperBound || budget.exhausted())
      break;
    double norm = 0;
    for (auto [towards, missing, price] : llvm::zip(direction, shortfall, current.prices)) {
      towards = Momentum * towards + missing;
      if (price == 0 && towards < 0)
        towards = 0;
      norm += towards * towards;
    }
    double length = pace * (upperBound - current.value) / std::max(norm, 1.0);
    for (auto [price, towards] : llvm::zip(current.prices, direction))
      price = std::max(0.0, price + length * towards);
    evaluatePrices(problem, current, shortfall);
    if (current.value > best.value) {
      best = current;
      idle = 0;
    } else if (++idle == patience) {
      pace /= 2;
      idle = 0;
    }
  }
  return best;
}

Indices pricedGreedy(const Problem &problem, llvm::ArrayRef<double> prices) {
  llvm::BitVector covered(problem.elements());
  // Without prices a score needs only the gain, which is quicker to keep than to count again.
  Indices gains;
  if (prices.empty())
    for (uint32_t set : problem.sets.ids())
      gains.push_back(problem.sets[set].size());
  // Less is better. A score only grows as elements are covered, so stale ones can wait in the
  // queue.
  auto score = [&](uint32_t set) -> double {
    double cost = problem.costs[set];
    uint32_t gain = prices.empty() ? gains[set] : 0;
    if (!prices.empty())
      for (uint32_t element : problem.sets[set])
        if (!covered[element]) {
          cost -= prices[element];
          ++gain;
        }
    return gain == 0 ? INFINITY : cost > 0 ? cost / gain : cost * gain;
  };
  using Entry = std::pair<double, uint32_t>;
  std::vector<Entry> entries;
  for (uint32_t set : problem.sets.ids())
    entries.emplace_back(score(set), set);
  std::priority_queue queue(std::greater<>(), std::move(entries));

  Indices cover;
  for (uint32_t open = problem.elements(); open != 0;) {
    auto [promised, set] = queue.top();
    queue.pop();
    if (double actual = score(set); actual > promised) {
      if (std::isfinite(actual))
        queue.emplace(actual, set);
      continue;
    }
    cover.push_back(set);
    for (uint32_t element : problem.sets[set]) {
      if (covered[element])
        continue;
      --open;
      covered.set(element);
      if (prices.empty())
        for (uint32_t holder : problem.holders[element])
          --gains[holder];
    }
  }
  return cover;
}

Indices dive(const Problem &problem, std::vector<double> prices, Effort &effort,
             const Budget &budget) {
  constexpr int StepsPerLevel = 150;
  constexpr size_t Levels = 25;
  Problem rest = problem.without({});
  Indices fixed;
  Indices best;
  while (true) {
    Indices greedy = pricedGreedy(rest, prices);
    Indices cover = rest.inParent(greedy);
    llvm::append_range(cover, fixed);
    dropRedundant(problem.sets, problem.costs, cover);
    if (best.empty() || problem.costOf(cover) < problem.costOf(best))
      best = cover;

    greedy.resize(std::min(greedy.size(), 1 + greedy.size() / Levels));
    llvm::append_range(fixed, rest.inParent(greedy));
    Problem next = rest.without(greedy);
    if (next.elements() == 0 || budget.exhausted())
      return best;
    std::vector<double> inherited;
    for (uint32_t element : next.parentElement)
      inherited.push_back(prices[element]);
    rest.shrinkTo(std::move(next));

    Cost toBeat = problem.costOf(best) - problem.costOf(fixed);
    Relaxation relaxation = relax(rest, std::move(inherited), toBeat, StepsPerLevel, budget);
    effort -= StepsPerLevel * (rest.sets.entries() + 4 * rest.sets.size());
    if (relaxation.bound() >= toBeat)
      return best;
    prices = std::move(relaxation.prices);
  }
}

} // namespace ambit::cover
