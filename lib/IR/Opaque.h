// How opaque values are numbered. A value gets its reference when an output first shows it, so the
// numbers of a run are those of its test, whatever was made up and never shown.
#pragma once

#include "IR/Type.h"

namespace ambit {

/// The reference that a tester sends for a value that was never issued. Others count from 1.
inline constexpr int64_t NeverIssued = 0;

/// A variable holds 0 until it is assigned, which no tester can send. A value that has not been
/// shown is negative, and any other is one more than its reference.
inline constexpr Interval OpaqueValues{-(int64_t{1} << 20), (int64_t{1} << 32) - (1 << 20) - 1};

} // namespace ambit
