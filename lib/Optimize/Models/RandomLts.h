// Random labelled transition systems for experiments, after Cartaxo (2011), appendix B.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// The defaults are those of Cartaxo's experiments: 25 states and 29 transitions.
struct LtsShape {
  /// The length of the longest path without a loop.
  uint32_t depth = 15;
  uint32_t loops = 2;
  uint32_t forks = 3;
  uint32_t joins = 3;
};

/// A chain of `depth` transitions, to which the loops, forks and joins are added in random order.
/// Every label is different. Nothing if one of them finds no place.
std::optional<Model> randomLts(const LtsShape &shape, uint64_t seed);

} // namespace ambit
