// Which states can be entered together.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

/// States of which every two are orthogonal. Adding one costs its depth, however many there are.
/// An importer's `Tree` of states needs `parent` and `areOrthogonal`, as a Model has them.
template <typename Tree, typename Node = StateId>
class OrthogonalStates {
public:
  explicit OrthogonalStates(const Tree &tree) : tree(tree) {}

  /// Adds the state, unless a member rules it out. Returns the first such member.
  Node add(Node state) {
    Node meeting = state;
    while (meeting && !firstWithin.contains(meeting.index))
      meeting = tree[meeting].parent;
    // The members are orthogonal to each other, so the nearest speaks for them all.
    if (meeting && !areOrthogonal(tree, firstWithin[meeting.index], state))
      return firstWithin[meeting.index];
    for (Node above = state; above != meeting; above = tree[above].parent)
      firstWithin[above.index] = state;
    return {};
  }

private:
  const Tree &tree;
  /// For each state that is or holds a member, the first one.
  llvm::SmallDenseMap<uint32_t, Node, 8> firstWithin;
};

} // namespace ambit
