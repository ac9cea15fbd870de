// The bits of a configuration that the steps of one stimulus read and write.
#pragma once

#include "Semantics/Bits.h"

#include <llvm/ADT/ArrayRef.h>

#include <array>
#include <vector>

namespace ambit {

/// Calls `visit(word, mask)` for each word that the span touches.
template <typename Visit>
void forEachWord(BitSpan span, Visit visit) {
  for (BitAddress at = span.address; at < span.end();) {
    uint32_t width = std::min(span.end() - at, WordBits - at % WordBits);
    visit(at / WordBits, ~Word{0} >> (WordBits - width) << at % WordBits);
    at += width;
  }
}

/// A set of bits in fixed room. Past a few words, it may seem to hold bits that it does not.
class BitSignature {
public:
  void add(uint32_t word, Word mask) { folded[word % folded.size()] |= mask; }
  void add(BitSpan span) {
    forEachWord(span, [&](uint32_t word, Word mask) { add(word, mask); });
  }
  void add(const BitSignature &other) {
    for (uint32_t word = 0; word < folded.size(); ++word)
      add(word, other.folded[word]);
  }
  bool mayOverlap(const BitSignature &other) const {
    Word shared = 0;
    for (uint32_t word = 0; word < folded.size(); ++word)
      shared |= folded[word] & other.folded[word];
    return shared != 0;
  }

private:
  std::array<Word, 4> folded{};
};

/// Any configuration that agrees on the bits that were read has the same steps, and they write the
/// same values.
class Footprint {
public:
  struct Bits {
    uint32_t word;
    Word mask;
  };

  explicit Footprint(unsigned words) : size(words * WordBits), read(words), written(words) {}

  void clear();
  /// Takes any address of the machine. A bit that the step has written tells nothing of its source.
  void noteRead(BitSpan span) {
    if (span.address < size)
      forEachWord(span, [&](uint32_t word, Word mask) { addRead(word, mask & ~written[word]); });
    else if (span.address - copy < size)
      forEachWord({span.address - copy, span.size},
                  [&](uint32_t word, Word mask) { addRead(word, mask); });
  }
  void noteWrite(BitSpan span) {
    if (span.address < size)
      forEachWord(span, [&](uint32_t word, Word mask) {
        written[word] |= mask;
        writeSignature.add(word, mask);
      });
  }
  /// The machine keeps a copy of the configuration there.
  void noteCopy(BitAddress address) { copy = address; }
  /// For steps that depend on whether a write has changed anything.
  void readWritten();
  void readAll();

  /// In the order that they were first read.
  llvm::ArrayRef<Bits> reads() const { return order; }
  /// A mask for each word.
  llvm::ArrayRef<Word> writes() const { return written; }
  bool mayHaveWritten(const BitSignature &bits) const { return writeSignature.mayOverlap(bits); }

private:
  void addRead(uint32_t word, Word mask) {
    if (Word fresh = mask & ~read[word]) {
      read[word] |= fresh;
      order.push_back({word, fresh});
    }
  }

  uint32_t size;
  BitAddress copy = 0;
  std::vector<Word> read, written;
  std::vector<Bits> order;
  BitSignature writeSignature;
};

/// A configuration, or the machine's memory, whose reads go into its footprint.
class MemoryView {
public:
  MemoryView(const Word *words, Footprint *footprint = nullptr)
      : words(words), footprint(footprint) {}

  Word read(BitSpan field) const {
    if (footprint)
      footprint->noteRead(field);
    return readBits(words, field.address, field.size);
  }

private:
  const Word *words;
  Footprint *footprint;
};

} // namespace ambit
