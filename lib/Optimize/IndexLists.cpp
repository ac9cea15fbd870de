#include "Optimize/IndexLists.h"

#include <algorithm>
#include <numeric>

namespace ambit {

void IndexLists::add(llvm::ArrayRef<uint32_t> list) {
  items.insert(items.end(), list.begin(), list.end());
  starts.push_back(items.size());
  if (!list.empty())
    raiseBound(*std::max_element(list.begin(), list.end()) + 1);
}

void IndexLists::addSet(llvm::ArrayRef<uint32_t> list) {
  add(list);
  auto first = items.end() - list.size();
  // Coverage data comes in long ascending runs, which defeat quicksort's choice of pivot.
  if (!std::is_sorted(first, items.end()))
    std::stable_sort(first, items.end());
  items.erase(std::unique(first, items.end()), items.end());
  starts.back() = items.size();
}

Indices IndexLists::frequencies() const {
  Indices counts(indexBound);
  for (uint32_t index : items)
    ++counts[index];
  return counts;
}

IndexLists IndexLists::transposed() const {
  IndexLists result(size());
  for (uint32_t count : frequencies())
    result.starts.push_back(result.starts.back() + count);
  result.items.resize(items.size());
  std::vector<size_t> next = result.starts;
  for (uint32_t list : ids())
    for (uint32_t index : (*this)[list])
      result.items[next[index]++] = list;
  return result;
}

Indices firstIndices(uint32_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

} // namespace ambit
