// What the user says about how to search.
#pragma once

#include <cstdint>

namespace ambit {

struct SearchOptions {
  uint64_t seed = 1;
  /// Which engines may be used.
  bool lists = true, guides = true, unrolls = true, induces = true, slices = true;
  /// Whether to say why each goal is infeasible or unknown.
  bool explains = false;
};

} // namespace ambit
