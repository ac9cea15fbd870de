// Turns a list into a sorted set.
#pragma once

#include <llvm/ADT/STLExtras.h>

namespace ambit {

/// Sorts the items, and keeps one of each.
template <typename Items>
void sortUnique(Items &items) {
  llvm::sort(items);
  items.erase(llvm::unique(items), items.end());
}

} // namespace ambit
