// A list of syntax trees that are stored as bytes, in a fraction of the memory. A file is read
// whole before it is checked, and nearly all of a large one is transitions.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <iterator>

namespace ambit::ast {

template <typename Tree>
class Packed {
public:
  /// Holds the one tree that is unpacked.
  class Iterator {
  public:
    Iterator(const uint8_t *first, const uint8_t *last) : next(first), last(last) { ++*this; }

    const Tree &operator*() const { return tree; }
    void operator++() {
      isAtEnd = next == last;
      if (!isAtEnd)
        unpack(next, tree);
    }
    bool operator==(std::default_sentinel_t) const { return isAtEnd; }

  private:
    const uint8_t *next, *last;
    Tree tree;
    bool isAtEnd = false;
  };

  void push_back(Tree &&tree);
  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  Tree front() const { return *begin(); }
  Iterator begin() const { return {bytes.data(), bytes.data() + bytes.size()}; }
  std::default_sentinel_t end() const { return {}; }

private:
  /// Overwrites all of `tree`, and moves `from` past it.
  static void unpack(const uint8_t *&from, Tree &tree);

  llvm::SmallVector<uint8_t, 0> bytes;
  size_t count = 0;
};

} // namespace ambit::ast
