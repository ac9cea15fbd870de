// Memory that is addressed by the bit. Code runs on packed configurations without unpacking them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace ambit {

using Word = uint64_t;
using BitAddress = uint32_t;

inline constexpr unsigned WordBits = 64;

inline unsigned wordsFor(uint64_t bits) { return (bits + WordBits - 1) / WordBits; }

/// For sequences that are too short for a call of memcmp to pay.
template <typename Number>
bool areSame(const Number *a, const Number *b, size_t size) {
  Number difference = 0;
  for (size_t at = 0; at < size; ++at)
    difference |= a[at] ^ b[at];
  return difference == 0;
}

/// `width` is below 64, here and in the accessors.
inline Word lowBits(unsigned width) { return (Word{1} << width) - 1; }

inline Word readBits(const Word *memory, BitAddress address, unsigned width) {
  const Word *word = memory + address / WordBits;
  unsigned shift = address % WordBits;
  Word bits = word[0] >> shift;
  if (shift + width > WordBits)
    bits |= word[1] << (WordBits - shift);
  return bits & lowBits(width);
}

inline void writeBits(Word *memory, BitAddress address, unsigned width, Word bits) {
  Word *word = memory + address / WordBits;
  unsigned shift = address % WordBits;
  Word mask = lowBits(width);
  bits &= mask;
  word[0] = (word[0] & ~(mask << shift)) | bits << shift;
  if (shift + width > WordBits)
    word[1] = (word[1] & ~(mask >> (WordBits - shift))) | bits >> (WordBits - shift);
}

/// A range of memory.
struct BitSpan {
  BitAddress address = 0;
  uint32_t size = 0;

  BitAddress end() const { return address + size; }
  bool contains(BitAddress bit) const { return bit - address < size; }
};

/// Calls `visit(offset, width)` for pieces of `size` bits that the accessors can take.
template <typename Visit>
void forEachPiece(uint32_t size, Visit visit) {
  constexpr uint32_t PieceBits = 56;
  for (uint32_t offset = 0; offset < size; offset += PieceBits)
    visit(offset, std::min(PieceBits, size - offset));
}

/// Hands out consecutive ranges of memory.
struct BitAllocator {
  BitAddress next = 0;

  BitSpan take(uint32_t size) {
    next += size;
    return {next - size, size};
  }
};

} // namespace ambit
