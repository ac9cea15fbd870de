// What makes a model too large to list.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Names the variables, regions and timers that vary most among some configurations:
/// `'balance' (1902 values or more)`. Empty if nothing varies much.
std::string causesOfGrowth(const TransitionSystem &system, llvm::ArrayRef<Config> samples);

} // namespace ambit
