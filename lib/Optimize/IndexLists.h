// Many lists of small numbers in one array: a sparse 0/1 matrix, row by row.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Sequence.h>

#include <cstdint>
#include <vector>

namespace ambit {

using Indices = std::vector<uint32_t>;

class IndexLists {
public:
  IndexLists() = default;
  /// No lists yet. The bound grows by itself to exceed every index that is added.
  explicit IndexLists(uint32_t bound) : indexBound(bound) {}
  /// List number n is `items` from `starts[n]` up to `starts[n + 1]`.
  IndexLists(std::vector<size_t> starts, Indices items, uint32_t bound)
      : starts(std::move(starts)), items(std::move(items)), indexBound(bound) {}

  /// Appends a list as it is.
  void add(llvm::ArrayRef<uint32_t> list);
  /// Appends a list in ascending order, without repeats.
  void addSet(llvm::ArrayRef<uint32_t> list);
  void raiseBound(uint32_t bound) { indexBound = std::max(indexBound, bound); }

  llvm::ArrayRef<uint32_t> operator[](uint32_t list) const {
    return {items.data() + starts[list], items.data() + starts[list + 1]};
  }
  uint32_t size() const { return starts.size() - 1; }
  bool empty() const { return size() == 0; }
  auto ids() const { return llvm::seq<uint32_t>(size()); }
  /// Every index is below this.
  uint32_t bound() const { return indexBound; }
  size_t entries() const { return items.size(); }

  /// The ids of the lists, by length and then by id.
  Indices shortestFirst() const;
  /// For each index, how often it occurs.
  Indices frequencies() const;
  /// For each index, the lists that hold it, in ascending order.
  IndexLists transposed() const;

private:
  std::vector<size_t> starts = {0};
  Indices items;
  uint32_t indexBound = 0;
};

/// 0, 1, ..., count - 1.
Indices firstIndices(uint32_t count);

} // namespace ambit
