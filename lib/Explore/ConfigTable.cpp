#include "Explore/ConfigTable.h"

#include <llvm/Support/ErrorHandling.h>

#include <sys/mman.h>

namespace ambit {

ConfigTable::ConfigTable(unsigned words) : words(words) { resize(4); }

void ConfigTable::place(Slot slot) {
  size_t at = slot.hash >> shift;
  while (slots[at].nodePlusOne != 0)
    at = (at + 1) & mask;
  std::atomic_ref(slots[at]).store(slot, std::memory_order_release);
}

void ConfigTable::resize(unsigned bits) {
  constexpr size_t HugePage = 2 << 20;
  size_t capacity = size_t{1} << bits;
  size_t bytes = capacity * sizeof(Slot);
  bool isLarge = bytes >= HugePage;
  auto *memory = static_cast<Slot *>(std::aligned_alloc(isLarge ? HugePage : 64, bytes));
  if (!memory)
    llvm::report_bad_alloc_error("no memory for the table of configurations");
  // Lookups go all over the table, and would otherwise miss the TLB as well as the cache.
  if (isLarge)
    madvise(memory, bytes, MADV_HUGEPAGE);
  std::fill_n(memory, capacity, Slot{});

  size_t oldCapacity = slots ? mask + 1 : 0;
  auto old = std::exchange(slots, std::unique_ptr<Slot[], Free>(memory));
  shift = 32 - bits;
  mask = capacity - 1;
  // Short probes are worth more than memory until the table is big.
  growAt = bits < 24 ? capacity / 8 * 5 : capacity / 8 * 7;
  for (const Slot &slot : llvm::ArrayRef(old.get(), oldCapacity))
    if (slot.nodePlusOne != 0)
      place(slot);
}

void ConfigTable::reserve(size_t more) {
  while (count + more > growAt)
    resize(32 - shift + 1);
  arena.reserve((count + more) * words);
  first = arena.data();
}

NodeId ConfigTable::add(Config config, uint32_t hash) {
  if (count == growAt || arena.size() + words > arena.capacity())
    reserve(1);
  if (!isWide() && !isNarrow(config))
    std::atomic_ref(allNarrow).store(false, std::memory_order_relaxed);
  arena.append(config, config + words);
  place({hash, static_cast<uint32_t>(++count)});
  return NodeId(count - 1);
}

std::pair<NodeId, bool> ConfigTable::insert(Config config) {
  uint32_t code = hash(config);
  NodeId known = find(config, code);
  return {known ? known : add(config, code), !known};
}

} // namespace ambit
