// A set of configurations, numbered in the order that they were added.
#pragma once

#include "Semantics/Steps.h"

#include <atomic>
#include <memory>

namespace ambit {

using NodeId = Id<struct NodeTag>;

/// Configurations lie side by side in one array, and are found through a table of buckets. While
/// one thread adds no more than it has reserved, others may look up and read.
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
  void prefetch(uint32_t hash) const { __builtin_prefetch(&buckets[homeOf(hash)]); }
  /// Also takes the bucket's cache line from the other cores.
  void prefetchToAdd(uint32_t hash) const {
#ifdef __x86_64__
    // Compilers leave this out unless told that the processor has it, and older ones ignore it.
    asm("prefetchw %0" : : "m"(buckets[homeOf(hash)]));
#else
    __builtin_prefetch(&buckets[homeOf(hash)], /*write=*/1);
#endif
  }

  NodeId find(Config config) const { return find(config, hash(config)); }
  NodeId find(Config config, uint32_t hash) const {
    return probe(hash, [&](NodeId node) {
      return (!isWide() && isNarrow(config)) || areSame(config, (*this)[node], words);
    });
  }
  /// Finds the targets of all the steps, whose hashes have been prefetched.
  void findAll(const Steps &steps, const uint32_t *hashes, NodeId *found) const;

  void reserve(size_t more);
  /// `config` must be new.
  NodeId add(Config config, uint32_t hash) {
    if (count == roomFor)
      reserve(1);
    if (!isWide() && !isNarrow(config))
      std::atomic_ref(allNarrow).store(false, std::memory_order_relaxed);
    for (size_t word = 0; word < words; ++word)
      stored.push_back(config[word]);
    NodeId node(count++);
    place({hash, node.index});
    return node;
  }
  /// Returns the node, and whether it is new.
  std::pair<NodeId, bool> insert(Config config);

private:
  struct Slot {
    uint32_t hash, node;
  };
  /// One cache line. Its slots are compared all at once by their tags, so that a lookup has no
  /// branch that is hard to predict.
  struct alignas(64) Bucket {
    static constexpr unsigned Slots = 7;
    static constexpr Word EachTag = 0x0001'0101'0101'0101, UsedBits = EachTag << 7;

    /// A byte for each slot in use: seven bits of its hash, and a set bit above them. The last byte
    /// is set once a slot has gone on to the next bucket.
    Word tags;
    Slot slots[Slots];
  };
  struct Unmap {
    size_t bytes;
    void operator()(Bucket *memory) const;
  };
  static constexpr Word Overflowed = Word{1} << 63;

  static Word tagOf(uint32_t hash) { return 0x80 | ((hash ^ hash >> 7) & 0x7F); }
  size_t homeOf(uint32_t hash) const { return hash * bucketCount >> 32; }
  size_t after(size_t bucket) const { return bucket + 1 == bucketCount ? 0 : bucket + 1; }
  /// Whether a hash does not tell configurations apart.
  bool isWide() const { return !std::atomic_ref(allNarrow).load(std::memory_order_relaxed); }
  bool isNarrow(Config config) const { return words == 1 && config[0] >> 32 == 0; }

  /// The first node with this hash that `isSought`.
  template <typename Test>
  NodeId probe(uint32_t hash, Test isSought) const {
    for (size_t at = homeOf(hash);; at = after(at)) {
      Bucket &bucket = buckets[at];
      Word tags = std::atomic_ref(bucket.tags).load(std::memory_order_acquire);
      Word differences = tags ^ tagOf(hash) * Bucket::EachTag;
      for (Word matches = (differences - Bucket::EachTag) & ~differences & Bucket::UsedBits;
           matches != 0; matches &= matches - 1)
        if (Slot slot = bucket.slots[std::countr_zero(matches) / 8];
            slot.hash == hash && isSought(NodeId(slot.node)))
          return NodeId(slot.node);
      if ((tags & Overflowed) == 0)
        return {};
    }
  }
  void place(Slot slot) {
    for (size_t at = homeOf(slot.hash);; at = after(at)) {
      std::atomic_ref tags(buckets[at].tags);
      Word before = tags.load(std::memory_order_relaxed);
      if (Word unused = ~before & Bucket::UsedBits) {
        unsigned position = std::countr_zero(unused) / 8;
        buckets[at].slots[position] = slot;
        return tags.store(before | tagOf(slot.hash) << 8 * position, std::memory_order_release);
      }
      tags.store(before | Overflowed, std::memory_order_release);
    }
  }
  void resize(size_t newBucketCount);

  size_t words;
  /// The start of `stored`.
  Config first = nullptr;
  std::unique_ptr<Bucket[], Unmap> buckets;
  size_t bucketCount = 0;
  mutable bool allNarrow = true;

  // What changes with each insertion has a cache line of its own.
  alignas(64) size_t count = 0;
  size_t roomFor = 0;
  /// Unlike std::vector it grows by realloc, which does not copy large blocks.
  llvm::SmallVector<Word, 0> stored;
};

} // namespace ambit
