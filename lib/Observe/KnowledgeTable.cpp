#include "Observe/KnowledgeTable.h"

namespace ambit {

KnowledgeId KnowledgeTable::intern(Knowledge knowledge) {
  uint64_t mixed = knowledge.isMidReply();
  auto mix = [&](uint64_t word) { mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15; };
  for (auto [position, config] : llvm::enumerate(knowledge.configs())) {
    llvm::for_each(config, mix);
    for (const Fact &output : knowledge.unheard(position))
      mix(output.id);
  }
  // DenseMap keeps the highest keys for itself.
  uint32_t hash = mixed >> 33;
  for (auto slot = byHash.find(hash); slot != byHash.end(); slot = byHash.find(++hash))
    if (entries[slot->second] == knowledge)
      return slot->second;
  byHash[hash] = entries.size();
  entries.push_back(std::move(knowledge));
  return entries.size() - 1;
}

} // namespace ambit
