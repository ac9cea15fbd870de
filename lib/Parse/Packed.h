// A list of syntax trees that are stored as bytes, in a fraction of the memory. A file is read
// whole before it is checked, and nearly all of a large one is transitions.
#pragma once

#include <iterator>
#include <string>

namespace ambit::ast {

template <typename Tree>
class Packed {
public:
  /// Holds the one tree that is unpacked.
  class Iterator {
  public:
    Iterator(const char *first, const char *last) : next(first), last(last) { ++*this; }

    const Tree &operator*() const { return tree; }
    void operator++() {
      isAtEnd = next == last;
      if (!isAtEnd)
        unpack(next, tree);
    }
    bool operator==(std::default_sentinel_t) const { return isAtEnd; }

  private:
    const char *next, *last;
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
  static void unpack(const char *&from, Tree &tree);

  std::string bytes;
  size_t count = 0;
};

} // namespace ambit::ast
