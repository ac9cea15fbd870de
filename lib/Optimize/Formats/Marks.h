// The cells of a matrix that are set, in whatever order a file gives them.
#pragma once

#include "Optimize/IndexLists.h"

namespace ambit {

/// Marks are only appended, and sorted into rows at the end. A list for each row would cost a cache
/// miss for each mark of a file that goes column by column.
class Marks {
public:
  void add(uint32_t row, uint32_t item) {
    if (runs.empty() || runs.back().row != row)
      runs.push_back({row, 0});
    ++runs.back().length;
    items.push_back(item);
  }
  void append(Marks more);

  void renumberRows(llvm::ArrayRef<uint32_t> numberOf);
  void renumberItems(llvm::ArrayRef<uint32_t> numberOf);

  /// The items of each row, in their order and with repeats. Leaves no marks.
  IndexLists takeRows(uint32_t rows, uint32_t bound);

private:
  /// Neighbouring marks of one row.
  struct Run {
    uint32_t row, length;
  };

  std::vector<Run> runs;
  Indices items;
};

} // namespace ambit
