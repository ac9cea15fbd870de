// Plans a suite that every faulty implementation fails, if it has few enough states.
#pragma once

#include "Coverage/Complete/Mealy.h"

namespace ambit::mealy {

/// The planner recurses once for each.
inline constexpr uint32_t MaxExtraStates = 64;

struct PlanOptions {
  /// How many states an implementation may have beyond the machine's.
  uint32_t extraStates = 0;
  /// A test is longer only where the planner finds no other way.
  uint32_t maxLength = UINT32_MAX;
};

/// The machine comes from `minimise`. The tests are sorted, and none is a prefix of another. Absent
/// if the budget runs out.
std::optional<std::vector<Sequence>> planCompleteSuite(const Machine &machine, PlanOptions options,
                                                       const Budget &budget);

} // namespace ambit::mealy
