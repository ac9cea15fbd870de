// Breadth-first search through any graph. The caller says where each item leads:
//
//   BreadthFirst<StateId> search;
//   for (search.reach(start); std::optional<StateId> state = search.next();)
//     search.reachAll(successors[*state]);
#pragma once

#include "Support/Id.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/BitVector.h>

#include <optional>
#include <set>
#include <vector>

namespace ambit {

// A filter says whether an item that is reached is to be visited.

/// Admits each item once.
template <typename Item>
struct OnceEach {
  bool operator()(const Item &item) { return seen.insert(item).second; }

  std::set<Item> seen;
};

/// The same for numbers or ids below `count`.
struct OnceEachIndex {
  explicit OnceEachIndex(size_t count) : seen(count) {}

  bool operator()(size_t index) {
    bool isNew = !seen[index];
    seen.set(index);
    return isNew;
  }
  template <typename Tag>
  bool operator()(Id<Tag> id) {
    return (*this)(id.index);
  }

  llvm::BitVector seen;
};

/// For a caller that keeps marks of its own.
struct Unfiltered {
  bool operator()(const auto &) const { return true; }
};

template <typename Item, typename Filter = OnceEach<Item>>
class BreadthFirst {
public:
  explicit BreadthFirst(Filter filter = {}) : filter(std::forward<Filter>(filter)) {}

  /// Queues a successor of the item that is being visited, or before the first visit a start.
  /// Returns whether the filter admits it.
  bool reach(Item item) {
    if (!filter(item))
      return false;
    items.push_back(std::move(item));
    parents.push_back(visited);
    return true;
  }
  void reachAll(const auto &range) {
    for (const auto &item : range)
      reach(item);
  }

  /// Goes on to the nearest item that has not been visited, if there is one.
  std::optional<Item> next() {
    if (visited == items.size())
      return std::nullopt;
    if (visited == levelEnd) {
      levelEnd = items.size();
      ++levels;
    }
    return items[visited++];
  }

  /// In the order of their visits, with those that are still queued.
  llvm::ArrayRef<Item> reached() const { return items; }
  /// Where the item that is being visited is among them, and how far from a start.
  size_t position() const { return visited - 1; }
  uint32_t depth() const { return levels - 1; }

  /// The items from a start up to the one at that position.
  std::vector<Item> pathTo(size_t last) const {
    std::vector<Item> path;
    for (size_t after = last + 1; after != 0; after = parents[after - 1])
      path.push_back(items[after - 1]);
    std::reverse(path.begin(), path.end());
    return path;
  }
  std::vector<Item> path() const { return pathTo(position()); }

  Filter filter;

private:
  std::vector<Item> items;
  /// One more than the position of the item that each was reached from, or 0 for a start.
  std::vector<uint32_t> parents;
  uint32_t visited = 0, levelEnd = 0, levels = 0;
};

} // namespace ambit
