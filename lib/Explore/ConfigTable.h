// A set of configurations, numbered in the order that they were added.
#pragma once

#include "Semantics/TransitionSystem.h"

#include <atomic>

namespace ambit {

using NodeId = Id<struct NodeTag>;

/// Configurations lie side by side in one arena, and are found through an open-addressed table.
/// While one thread adds no more than it has reserved, others may look up and read.
class ConfigTable {
public:
  explicit ConfigTable(unsigned words);

  size_t size() const { return count; }
  /// Valid until the next insertion.
  Config operator[](NodeId node) const { return first + node.index * words; }

  uint32_t hash(Config config) const {
    Word rest = config[0] >> 32;
    for (size_t word = 1; word < words; ++word) {
      rest = (rest ^ config[word]) * 0x9E3779B97F4A7C15;
      rest ^= rest >> 29;
    }
    // One to one on the low half, so a configuration of 32 bits is known by its hash alone.
    uint32_t mixed = config[0] ^ (rest * 0xD6E8FEB86659FD93 >> 32);
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6B;
    return (mixed ^ mixed >> 13) * 0xC2B2AE35;
  }
  void prefetch(uint32_t hash) const { __builtin_prefetch(&slots[hash >> shift]); }
  /// Also takes the slot's cache line from the other cores.
  void prefetchToAdd(uint32_t hash) const {
#ifdef __x86_64__
    // Compilers leave this out unless told that the processor has it, and older ones ignore it.
    asm("prefetchw %0" : : "m"(slots[hash >> shift]));
#else
    __builtin_prefetch(&slots[hash >> shift], /*write=*/1);
#endif
  }
  /// Whether finding a configuration takes a look at the arena too.
  bool isWide() const { return !std::atomic_ref(allNarrow).load(std::memory_order_relaxed); }
  /// The second half of a prefetch, for when the first has arrived.
  void prefetchWords(uint32_t hash) const {
    __builtin_prefetch(first + (std::max(slotAt(hash >> shift).nodePlusOne, 1U) - 1) * words);
  }

  NodeId find(Config config) const { return find(config, hash(config)); }
  NodeId find(Config config, uint32_t hash) const {
    for (size_t at = hash >> shift;; at = (at + 1) & mask) {
      Slot slot = slotAt(at);
      if (slot.nodePlusOne == 0)
        return {};
      NodeId node(slot.nodePlusOne - 1);
      if (slot.hash == hash &&
          ((!isWide() && isNarrow(config)) || areSame(config, (*this)[node], words)))
        return node;
    }
  }
  void reserve(size_t more);
  /// `config` must be new.
  NodeId add(Config config, uint32_t hash);
  /// Returns the node, and whether it is new.
  std::pair<NodeId, bool> insert(Config config);

private:
  struct alignas(8) Slot {
    uint32_t hash;
    uint32_t nodePlusOne;
  };
  struct Free {
    void operator()(Slot *memory) const { std::free(memory); }
  };

  bool isNarrow(Config config) const { return words == 1 && config[0] >> 32 == 0; }
  Slot slotAt(size_t at) const {
    return std::atomic_ref(slots[at]).load(std::memory_order_acquire);
  }
  void resize(unsigned bits);
  void place(Slot slot);

  size_t words;
  /// The start of the arena.
  Config first = nullptr;
  std::unique_ptr<Slot[], Free> slots;
  unsigned shift = 0;
  size_t mask = 0;
  mutable bool allNarrow = true;

  // What changes with each insertion has a cache line of its own.
  alignas(64) size_t count = 0;
  size_t growAt = 0;
  /// Unlike std::vector it grows by realloc, which does not copy large blocks.
  llvm::SmallVector<Word, 0> arena;
};

} // namespace ambit
