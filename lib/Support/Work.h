// Effort that is counted and not timed, so that a search does the same on every machine.
#pragma once

#include <cstdint>

namespace ambit {

/// One unit is about what a round of a loop in a model's code takes.
using Work = uint64_t;

/// Roughly what one core does in a second.
inline constexpr Work WorkPerSecond = 10'000'000;
inline constexpr Work EndlessWork = UINT64_MAX;

constexpr Work secondsOfWork(double seconds) {
  constexpr double MostSeconds = 1e9;
  return static_cast<Work>((seconds < MostSeconds ? seconds : MostSeconds) * WorkPerSecond);
}

} // namespace ambit
