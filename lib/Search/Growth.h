// What makes a graph large.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

/// Names the variables, regions and timers that vary most in the part that has been listed:
/// `'balance' (1902 values or more)`. Empty if nothing varies much.
std::string causesOfGrowth(const Graph &graph);

} // namespace ambit
