// How alike two tests are, a row at a time, so that no table of all pairs is ever held.
#pragma once

#include "Optimize/BitRows.h"

#include <compare>

namespace ambit {

/// The elements that two tests share, over their mean length. Exact, because ties drive the
/// methods.
struct Similarity {
  uint32_t shared = 0;
  uint32_t lengths = 1;

  double value() const { return 2.0 * shared / lengths; }
  friend std::strong_ordering operator<=>(Similarity a, Similarity b) {
    return uint64_t{a.shared} * b.lengths <=> uint64_t{b.shared} * a.lengths;
  }
  friend bool operator==(Similarity a, Similarity b) { return (a <=> b) == 0; }
};

/// An element that occurs m times in one test and n times in another is shared min(m, n) times.
class SimilarityIndex {
public:
  explicit SimilarityIndex(const IndexLists &sequences);

  /// Makes `test` the one that to() compares with.
  void focus(uint32_t test);
  Similarity to(uint32_t other) const {
    uint32_t lengths = length[focused] + length[other];
    if (lengths == 0)
      return {1, 2};
    return {rareShared[other] + common.countShared(common[focused], common[other]), lengths};
  }

private:
  Indices length;
  /// Elements of many tests are compared as bits, and the others through the tests that hold them.
  BitRows common;
  IndexLists rare;
  IndexLists rareHolders;
  Indices rareShared;
  uint32_t focused = 0;
};

} // namespace ambit
