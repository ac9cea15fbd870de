// The cheapest choice of sets that covers everything which any of them covers.
#pragma once

#include "Optimize/IndexLists.h"
#include "Support/Budget.h"

#include <optional>

namespace ambit {

using Cost = int64_t;

inline Cost totalCost(llvm::ArrayRef<Cost> costs, llvm::ArrayRef<uint32_t> chosen) {
  Cost total = 0;
  for (uint32_t each : chosen)
    total += costs[each];
  return total;
}

struct SetCover {
  /// In ascending order. None is redundant.
  Indices sets;
  Cost cost = 0;
  /// No cover costs less.
  Cost lowerBound = 0;
  /// The limit that ended the search, if one did.
  StopReason stopped = StopReason::None;

  bool optimal() const { return cost == lowerBound; }
};

/// Always returns a cover, and stops once it is proved optimal. Each of `sets` is in ascending
/// order (see IndexLists::addSet) and has a cost that is not negative. The result depends only on
/// the arguments, unless `budget` stopped the search.
///
/// With `affordable`, the search also stops once it knows whether a cover costs at most that.
SetCover solveSetCover(const IndexLists &sets, llvm::ArrayRef<Cost> costs, const Budget &budget,
                       uint64_t seed, std::optional<Cost> affordable = std::nullopt);

} // namespace ambit
