// Tables that only grow, which threads read without a lock.
#pragma once

#include "Semantics/Bits.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Allocator.h>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

namespace ambit {

/// Its items never move, so one thread may add while others read the older ones.
template <typename T>
class StableList {
public:
  const T &operator[](uint32_t index) const { return at(index); }
  /// Only for the thread that adds.
  uint32_t size() const { return count; }

  void add(T item) {
    if (uint64_t position = count + FirstBlock; std::has_single_bit(position))
      blocks[std::bit_width(position)] = std::make_unique_for_overwrite<T[]>(position);
    at(count++) = std::move(item);
  }

private:
  /// Each block is twice as long as the one before.
  static constexpr uint64_t FirstBlock = 16;

  T &at(uint32_t index) const {
    uint64_t position = index + FirstBlock;
    return blocks[std::bit_width(position)][position - std::bit_floor(position)];
  }

  std::array<std::unique_ptr<T[]>, 34> blocks;
  uint32_t count = 0;
};

/// Numbers sequences, in the order that they are first seen. Only a new sequence takes the lock.
class Interner {
public:
  Interner() { grow(); }

  uint32_t intern(llvm::ArrayRef<uint32_t> sequence) {
    uint32_t hash = hashOf(sequence);
    const Entry *known = find(sequence, hash);
    return known ? known->id : add(sequence, hash);
  }
  llvm::ArrayRef<uint32_t> operator[](uint32_t id) const { return entries[id]->sequence(); }
  bool is(uint32_t id, llvm::ArrayRef<uint32_t> sequence) const {
    return entries[id]->holds(sequence);
  }

private:
  /// The sequence follows it in memory.
  struct Entry {
    uint32_t id, size;

    llvm::ArrayRef<uint32_t> sequence() const {
      return {reinterpret_cast<const uint32_t *>(this + 1), size};
    }
    bool holds(llvm::ArrayRef<uint32_t> other) const {
      return size == other.size() && areSame(sequence().data(), other.data(), size);
    }
  };
  using Buckets = std::vector<std::atomic<const Entry *>>;

  static uint32_t hashOf(llvm::ArrayRef<uint32_t> sequence) {
    uint64_t mixed = sequence.size();
    for (uint32_t item : sequence)
      mixed = (std::rotl(mixed, 23) ^ item) * 0x9E3779B97F4A7C15;
    return mixed >> 32;
  }
  const Entry *find(llvm::ArrayRef<uint32_t> sequence, uint32_t hash) const {
    const Buckets &table = *buckets.load(std::memory_order_acquire);
    for (size_t at = hash;; ++at)
      if (const Entry *entry = table[at & (table.size() - 1)].load(std::memory_order_acquire);
          !entry || entry->holds(sequence))
        return entry;
  }
  uint32_t add(llvm::ArrayRef<uint32_t> sequence, uint32_t hash);
  static void place(Buckets &table, const Entry *entry, uint32_t hash);
  void grow();

  std::atomic<const Buckets *> buckets;
  StableList<const Entry *> entries;
  /// The last is current. A reader may still be in an older one.
  std::vector<std::unique_ptr<Buckets>> generations;
  llvm::BumpPtrAllocator storage;
  std::mutex adding;
};

} // namespace ambit
