#include "Semantics/Modules/Interner.h"

namespace ambit {

uint32_t Interner::add(llvm::ArrayRef<uint32_t> sequence, uint32_t hash) {
  std::scoped_lock lock(adding);
  if (const Entry *rival = find(sequence, hash))
    return rival->id;
  void *memory =
      storage.Allocate(sizeof(Entry) + sequence.size() * sizeof(uint32_t), alignof(Entry));
  auto *entry = new (memory) Entry{entries.size(), static_cast<uint32_t>(sequence.size())};
  llvm::copy(sequence, reinterpret_cast<uint32_t *>(entry + 1));
  entries.add(entry);
  if (size_t{entries.size()} * 2 > generations.back()->size())
    grow();
  else
    place(*generations.back(), entry, hash);
  return entry->id;
}

void Interner::place(Buckets &table, const Entry *entry, uint32_t hash) {
  size_t mask = table.size() - 1;
  size_t at = hash & mask;
  while (table[at].load(std::memory_order_relaxed))
    at = (at + 1) & mask;
  table[at].store(entry, std::memory_order_release);
}

void Interner::grow() {
  size_t size = generations.empty() ? 16 : generations.back()->size() * 2;
  Buckets &table = *generations.emplace_back(std::make_unique<Buckets>(size));
  for (uint32_t id = 0; id < entries.size(); ++id)
    place(table, entries[id], hashOf(entries[id]->sequence()));
  buckets.store(&table, std::memory_order_release);
}

} // namespace ambit
