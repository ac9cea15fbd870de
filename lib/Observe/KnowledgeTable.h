// Gives each distinct Knowledge a number.
#pragma once

#include "Observe/Knowledge.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace ambit {

using KnowledgeId = uint32_t;
inline constexpr KnowledgeId BeforeStart = 0;

class KnowledgeTable {
public:
  KnowledgeTable() { intern({}); }

  /// `knowledge` must be normalised.
  KnowledgeId intern(Knowledge knowledge);
  /// Stays valid as long as the table.
  const Knowledge &operator[](KnowledgeId id) const { return entries[id]; }

private:
  std::deque<Knowledge> entries;
  /// An entry whose hash is taken has the next one that is free.
  llvm::DenseMap<uint32_t, KnowledgeId> byHash;
};

} // namespace ambit
