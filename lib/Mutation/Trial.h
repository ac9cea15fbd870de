// A test as mutation sees it, and what can become of a mutant.
#pragma once

#include "Observe/Observation.h"

namespace ambit {

/// The first observation is that of the reset.
using Trial = std::vector<Observation>;

enum class Fate : uint8_t { Undecided, Equivalent, Alive, Narrowed, Killed };

inline std::string_view fateName(Fate fate) {
  constexpr std::string_view Names[] = {"undecided", "equivalent", "alive", "narrowed", "killed"};
  return Names[static_cast<int>(fate)];
}

} // namespace ambit
