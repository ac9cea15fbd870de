// Bit sets of one width, side by side in one array.
#pragma once

#include "Optimize/BitCounting.h"
#include "Optimize/IndexLists.h"

namespace ambit {

class BitRows {
public:
  using Row = llvm::ArrayRef<uint64_t>;

  BitRows() = default;
  BitRows(size_t rows, size_t width) : stride(wordsFor(width)), words(rows * stride) {}
  explicit BitRows(const IndexLists &lists) : BitRows(lists.size(), lists.bound()) {
    for (uint32_t row : lists.ids())
      for (uint32_t bit : lists[row])
        set(row, bit);
  }

  /// Whether `lists` take at most 64 MB in this form.
  static bool suits(const IndexLists &lists) {
    return lists.size() * wordsFor(lists.bound()) <= size_t{1} << 23;
  }

  Row operator[](size_t row) const { return {words.data() + row * stride, stride}; }
  void set(size_t row, size_t bit) { words[row * stride + bit / 64] |= uint64_t{1} << bit % 64; }
  bool test(size_t row, size_t bit) const { return words[row * stride + bit / 64] >> bit % 64 & 1; }
  void assignDifference(size_t row, Row from, Row removed) {
    for (size_t at = 0; at < stride; ++at)
      words[row * stride + at] = from[at] & ~removed[at];
  }

  static bool isSubset(Row part, Row whole) {
    for (size_t at = 0; at < part.size(); ++at)
      if ((part[at] & ~whole[at]) != 0)
        return false;
    return true;
  }
  /// Of rows as wide as these.
  uint32_t countShared(Row a, Row b) const { return counter(a.data(), b.data(), stride); }

private:
  static size_t wordsFor(size_t width) { return (width + 63) / 64; }

  size_t stride = 0;
  std::vector<uint64_t> words;
  decltype(BitCounter::countShared) counter = bitCounterFor(stride).countShared;
};

} // namespace ambit
