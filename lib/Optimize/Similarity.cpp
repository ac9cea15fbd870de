#include "Optimize/Similarity.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {
namespace {

/// Makes the second, third, ... occurrence of an element an element of its own.
IndexLists numberOccurrences(const IndexLists &sequences) {
  llvm::DenseMap<uint32_t, uint32_t> nextOccurrence;
  IndexLists sets(sequences.bound());
  for (uint32_t test : sequences.ids()) {
    Indices sorted = sequences[test];
    llvm::stable_sort(sorted);
    Indices numbered = sorted;
    for (size_t at = 1; at < sorted.size(); ++at)
      if (sorted[at] == sorted[at - 1]) {
        uint32_t fresh = sequences.bound() + nextOccurrence.size();
        numbered[at] = nextOccurrence.try_emplace(numbered[at - 1], fresh).first->second;
      }
    sets.add(numbered);
  }
  return sets;
}

} // namespace

SimilarityIndex::SimilarityIndex(const IndexLists &sequences) : rareShared(sequences.size()) {
  constexpr uint32_t Rare = UINT32_MAX;
  // An element in a share p of the tests costs p * p steps a pair in a list, and 1/64 as a bit.
  uint32_t threshold = sequences.size() / 10;
  IndexLists sets = numberOccurrences(sequences);
  Indices bitOf;
  uint32_t bits = 0;
  for (uint32_t count : sets.frequencies())
    bitOf.push_back(count > threshold ? bits++ : Rare);

  common = BitRows(sets.size(), bits);
  for (uint32_t test : sets.ids()) {
    Indices others;
    for (uint32_t element : sets[test])
      if (bitOf[element] == Rare)
        others.push_back(element);
      else
        common.set(test, bitOf[element]);
    rare.add(others);
    length.push_back(sets[test].size());
  }
  rareHolders = rare.transposed();
}

void SimilarityIndex::focus(uint32_t test) {
  focused = test;
  std::fill(rareShared.begin(), rareShared.end(), 0);
  for (uint32_t element : rare[test])
    for (uint32_t other : rareHolders[element])
      ++rareShared[other];
}

} // namespace ambit
