// Counts the bits that two sets share, with the best instructions that the processor has.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string_view>

namespace ambit {

struct BitCounter {
  std::string_view name;
  /// For fewer words than this, the next counter is quicker.
  size_t minWords;
  uint32_t (*countShared)(const uint64_t *a, const uint64_t *b, size_t words);
};

/// Those that this processor can run, the quickest first. The last takes any number of words.
llvm::ArrayRef<BitCounter> bitCounters();

const BitCounter &bitCounterFor(size_t words);

} // namespace ambit
