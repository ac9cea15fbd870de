// The cheapest flow from surpluses to shortages, along arcs that carry any amount.
//
// Each phase measures the distances to all shortages, or in every other phase from all surpluses,
// makes them the nodes' prices, and then sends all that it can along the arcs that cost no more
// than the difference in price, by pushing and relabelling. Since it serves near and far at once, a
// dozen phases are usual even with a million arcs; and the prices give a lower bound whenever it
// has to stop.
#pragma once

#include "Support/Budget.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit {

struct FlowArc {
  uint32_t from, to;
  /// Not negative.
  int32_t cost;
};

struct Flow {
  /// For each arc. Absent if the budget ran out.
  std::optional<std::vector<uint32_t>> amounts;
  /// The cost of the amounts, if there are any.
  double lowerBound = 0;
};

/// A negative surplus is a shortage. There must be a flow that evens them all out.
Flow cheapestFlow(llvm::ArrayRef<int32_t> surpluses, std::vector<FlowArc> arcs,
                  const Budget &budget);

} // namespace ambit
