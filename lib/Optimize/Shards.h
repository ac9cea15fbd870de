// Splits tests into parts of nearly equal cost.
#pragma once

#include "Optimize/Method.h"

namespace ambit {

inline constexpr uint64_t MaxShards = 10'000;

/// Leaves in `selection` only the tests of that part, in their order. The split follows from the
/// tests and their costs alone, so that separate machines agree on it.
void keepShard(const Matrix &matrix, Shard shard, Selection &selection);

} // namespace ambit
