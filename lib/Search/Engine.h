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
};

} // namespace ambit
