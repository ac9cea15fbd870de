// Asks a budget by the work that has been done, where rounds differ too much in cost to be counted.
#pragma once

#include "Support/Budget.h"

namespace ambit {

/// Its unit is about one look at an arc. The first few milliseconds of work are done even if the
/// budget is already spent, so that small results stay whole.
class WorkMeter {
public:
  /// What it takes to describe one step of a path, or to make it part of a test.
  static constexpr uint64_t PathStep = 32;

  explicit WorkMeter(const Budget &budget) : budget(budget) {}

  void add(uint64_t work) { sinceCheck += work; }
  /// True once for each portion of work.
  bool isCheckDue() {
    if (sinceCheck < Portion)
      return false;
    sinceCheck = 0;
    return true;
  }
  bool mustStop() { return isCheckDue() && budget.exhausted(); }

private:
  static constexpr uint64_t Portion = 1 << 21;

  const Budget &budget;
  uint64_t sinceCheck = 0;
};

} // namespace ambit
