#include "Optimize/IndexLists.h"

#include <llvm/ADT/BitVector.h>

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
  if (list.size() < indexBound / 64) {
    std::stable_sort(first, items.end());
    items.erase(std::unique(first, items.end()), items.end());
  } else {
    // A test often covers much of a program, and then marking is far quicker than sorting.
    llvm::BitVector present(indexBound);
    for (uint32_t index : list)
      present.set(index);
    items.erase(std::copy(present.set_bits_begin(), present.set_bits_end(), first), items.end());
  }
  starts.back() = items.size();
}

Indices IndexLists::shortestFirst() const {
  Indices order = firstIndices(size());
  llvm::stable_sort(order,
                    [&](uint32_t a, uint32_t b) { return (*this)[a].size() < (*this)[b].size(); });
  return order;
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
