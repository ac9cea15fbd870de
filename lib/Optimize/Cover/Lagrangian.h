// Lower bounds from prices on the elements, and covers that those prices suggest.
#pragma once

#include "Optimize/Cover/Problem.h"

namespace ambit::cover {

/// A Lagrangian relaxation: any prices that are not negative give a valid bound.
struct Relaxation {
  std::vector<double> prices;
  /// Each set's cost less the prices of its elements.
  std::vector<double> reducedCosts;
  double value = 0;

  /// No cover costs less.
  Cost bound() const;
  /// No cover that includes `set` costs less.
  Cost boundWith(uint32_t set) const;
};

/// Each element at its share of the set that offers it cheapest.
std::vector<double> initialPrices(const Problem &problem);

/// Improves `prices` by subgradient steps. `upperBound` is the cost of a known cover.
Relaxation relax(const Problem &problem, std::vector<double> prices, Cost upperBound, int maxSteps,
                 const Budget &budget);

/// A greedy cover under reduced costs, in the order of choice. No prices give Chvátal's rule.
Indices pricedGreedy(const Problem &problem, llvm::ArrayRef<double> prices);

/// Takes the most promising sets, prices what is left, and repeats. Returns the best cover seen.
Indices dive(const Problem &problem, std::vector<double> prices, Effort &effort,
             const Budget &budget);

} // namespace ambit::cover
