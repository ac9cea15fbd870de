// One way to decide goals.
#pragma once

#include "Search/Ledger.h"

namespace ambit {

class Engine {
public:
  virtual ~Engine() = default;

  /// Whether more work might decide more.
  virtual bool canGoOn() const = 0;
  /// Goes on for about `share` of work or less, enters what it decides, and returns what it has
  /// used.
  virtual Work solve(Ledger &ledger, Work share) = 0;
  /// Runs that together meet these goals, which it has reached. They belong to the graph's system.
  virtual std::vector<Run> witnesses(const llvm::BitVector &) const { return {}; }
  /// Why it has left goals open, where that is nothing that the graph or the budget tells.
  virtual void addLimits(std::vector<std::string> &) const {}
  /// Why a goal that it has refuted is infeasible, or how near it came to an open one. May be
  /// empty.
  virtual std::string explain(uint32_t /*goal*/) { return {}; }
};

/// How long an engine goes on in vain: so many seconds under the default time limit, and under a
/// longer one in proportion.
inline Work patienceOf(const Budget &budget, double seconds) {
  return secondsOfWork(seconds * std::max(1.0, budget.limits().seconds / Limits().seconds));
}

} // namespace ambit
