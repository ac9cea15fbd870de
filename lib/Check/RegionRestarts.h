// Transitions that stay within one region of a parallel state, and yet restart all the others.
#pragma once

#include "Check/Findings.h"

namespace ambit {

/// A transition leaves its source, and to leave a region is to leave its parallel state. That is
/// a surprise if all its targets lie inside the region.
std::vector<Finding> regionRestarts(const Model &model);

} // namespace ambit
