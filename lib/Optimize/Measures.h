// What a choice or an order of tests achieves, and what it loses.
#pragma once

#include "Optimize/Matrix.h"

namespace ambit {

/// How soon an order of tests reaches the faults, mutants or requirements in `ofTest`.
class Detection {
public:
  Detection(const IndexLists &ofTest, llvm::ArrayRef<uint32_t> order);

  /// How many the order reaches.
  uint32_t found() const { return foundBy.back(); }
  /// The length of the shortest prefix that reaches them all.
  size_t lastUseful() const;
  uint32_t foundWithin(size_t length) const {
    return foundBy[std::min(length, foundBy.size() - 1)];
  }
  /// The area under the curve of the share of `total` found by the first `length` tests. Past the
  /// end of the order the curve is level. With every test and every fault, this is APFD.
  double score(size_t length, uint32_t total) const;

private:
  /// By the length of a prefix: how many it reaches, and the sum of their first positions.
  Indices foundBy = {0};
  std::vector<uint64_t> positionSum = {0};
};

/// What a choice of tests keeps of a relation.
struct Retention {
  /// How many the whole suite reaches.
  uint32_t before = 0;
  Indices lost;
  /// Those that no test at all reaches.
  Indices unreached;

  Retention(const Relation &relation, llvm::ArrayRef<uint32_t> kept);
  uint32_t after() const { return before - lost.size(); }
};

/// The tests that reveal the most faults.
Indices mostEffectiveTests(const Relation &faults);

/// The tests of `matrix` that are not in `kept`, in ascending order.
Indices droppedTests(const Matrix &matrix, llvm::ArrayRef<uint32_t> kept);

/// For each of `dropped`, a few of `kept` that cover all of its requirements which any of them
/// does.
IndexLists replacements(const Matrix &matrix, llvm::ArrayRef<uint32_t> kept,
                        llvm::ArrayRef<uint32_t> dropped);

} // namespace ambit
