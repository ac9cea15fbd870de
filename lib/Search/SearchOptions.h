// What the user says about how to search.
#pragma once

#include <cstdint>

namespace ambit {

struct SearchOptions {
  uint64_t seed = 1;
  /// Which of the engines that find runs may be used.
  bool lists = true, guides = true;
};

} // namespace ambit
