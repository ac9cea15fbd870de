// Walks a model so that transitions fire in circumstances in which no test has had them yet: after
// other transitions, beside other states, and with other stored values.
//
// That is for faults in what an implementation remembers beyond the model, which no mutant has.
#pragma once

#include "Semantics/Run.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

struct WalkLimits {
  /// In all, and in one run.
  uint64_t steps, length;
  Work work;
};

/// Appends to `runs`, which are of `system`. It ends sooner where nothing is new any more.
void addNoveltyWalks(TransitionSystem &system, WalkLimits limits, uint64_t seed,
                     const Budget &budget, std::vector<Run> &runs);

} // namespace ambit
