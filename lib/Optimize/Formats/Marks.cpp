#include "Optimize/Formats/Marks.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>
#include <utility>

namespace ambit {

void Marks::append(Marks more) {
  if (runs.empty()) {
    *this = std::move(more);
    return;
  }
  llvm::append_range(runs, more.runs);
  llvm::append_range(items, more.items);
}

void Marks::renumberRows(llvm::ArrayRef<uint32_t> numberOf) {
  for (Run &run : runs)
    run.row = numberOf[run.row];
}

void Marks::renumberItems(llvm::ArrayRef<uint32_t> numberOf) {
  for (uint32_t &item : items)
    item = numberOf[item];
}

IndexLists Marks::takeRows(uint32_t rows, uint32_t bound) {
  Marks all = std::exchange(*this, {});
  std::vector<size_t> starts(rows + 1);
  for (Run run : all.runs)
    starts[run.row + 1] += run.length;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (std::ranges::is_sorted(all.runs, {}, &Run::row))
    return {std::move(starts), std::move(all.items), bound};

  Indices sorted(all.items.size());
  std::vector<size_t> next = starts;
  auto item = all.items.begin();
  for (Run run : all.runs)
    for (uint32_t left = run.length; left != 0; --left)
      sorted[next[run.row]++] = *item++;
  return {std::move(starts), std::move(sorted), bound};
}

} // namespace ambit
