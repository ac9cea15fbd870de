// Stops a suite from outgrowing the limits. The least suite can have as many steps as the square of
// the graph: a counter that any state can reset is an example.
#pragma once

#include "Support/Budget.h"

#include <vector>

namespace ambit {

class SuiteMeter {
public:
  SuiteMeter(const Budget &budget, uint64_t arcs) : budget(budget), arcs(arcs) {}

  /// Why a suite of so many steps is not to be made. One in proportion to its graph still is when
  /// the budget is spent.
  StopReason refusal(uint64_t steps) const;

  /// To be called whenever `tests` have grown, by `added` steps. If they are then refused, takes
  /// them back to the size of a partial result, and returns false.
  template <typename Step>
  bool admit(std::vector<std::vector<Step>> &tests, uint64_t added) {
    if (isSmall(total)) {
      firstTests = tests.size();
      lastLength = tests.empty() ? 0 : tests.back().size();
    }
    total += added;
    if (stop == StopReason::None)
      stop = refusal(total);
    if (stop == StopReason::None)
      return true;
    tests.resize(firstTests);
    tests.back().resize(lastLength);
    return false;
  }

  StopReason stopReason() const { return stop; }

private:
  static bool isSmall(uint64_t steps);

  const Budget &budget;
  uint64_t arcs, total = 0;
  size_t firstTests = 0, lastLength = 0;
  StopReason stop = StopReason::None;
};

} // namespace ambit
