// The runs of a model that may have written a log so far.
#pragma once

#include "Observe/OpenValue.h"
#include "Search/Goals.h"

namespace ambit {

struct Hypothesis {
  /// Empty before the start.
  PackedConfig config;
  OpenValues open;
  /// The positions of the outputs further on in the log that its steps have given. Ascending.
  llvm::SmallVector<uint64_t, 2> claimed;
  /// It has given outputs that the log ends before.
  bool isCutOff = false;
  Goals::Memory memory = 0;
  std::shared_ptr<const llvm::BitVector> covered;
};

/// None of them includes another.
class Hypotheses {
public:
  static constexpr size_t MaxSize = 1024;

  /// False if it is nothing new, or there is no room.
  bool add(const TransitionSystem &system, Hypothesis added);

  std::vector<Hypothesis> all;
  bool hasOverflowed = false;
};

} // namespace ambit
