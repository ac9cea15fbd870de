#include "Optimize/Measures.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

Detection::Detection(const IndexLists &ofTest, llvm::ArrayRef<uint32_t> order) {
  llvm::BitVector seen(ofTest.bound());
  for (uint32_t test : order) {
    uint32_t fresh = 0;
    for (uint32_t item : ofTest[test]) {
      fresh += !seen[item];
      seen.set(item);
    }
    positionSum.push_back(positionSum.back() + fresh * foundBy.size());
    foundBy.push_back(found() + fresh);
  }
}

size_t Detection::lastUseful() const {
  return llvm::lower_bound(foundBy, found()) - foundBy.begin();
}

double Detection::score(size_t length, uint32_t total) const {
  if (length == 0 || total == 0)
    return 0;
  size_t end = std::min(length, foundBy.size() - 1);
  return (foundBy[end] * (length + 0.5) - positionSum[end]) / length / total;
}

Retention::Retention(const Relation &relation, llvm::ArrayRef<uint32_t> kept) {
  llvm::BitVector reached(relation.names.size());
  for (uint32_t test : kept)
    for (uint32_t item : relation.ofTest[test])
      reached.set(item);
  for (auto [item, count] : llvm::enumerate(relation.ofTest.frequencies())) {
    before += count != 0;
    if (!reached[item])
      (count == 0 ? unreached : lost).push_back(item);
  }
}

Indices mostEffectiveTests(const Relation &faults) {
  size_t most = 1;
  for (uint32_t test : faults.ofTest.ids())
    most = std::max(most, faults.ofTest[test].size());
  Indices tests = firstIndices(faults.ofTest.size());
  llvm::erase_if(tests, [&](uint32_t test) { return faults.ofTest[test].size() != most; });
  return tests;
}

Indices droppedTests(const Matrix &matrix, llvm::ArrayRef<uint32_t> kept) {
  llvm::BitVector dropped(matrix.size(), true);
  for (uint32_t test : kept)
    dropped.reset(test);
  return {dropped.set_bits_begin(), dropped.set_bits_end()};
}

IndexLists replacements(const Matrix &matrix, llvm::ArrayRef<uint32_t> kept,
                        llvm::ArrayRef<uint32_t> dropped) {
  IndexLists keptCovers(matrix.covers().bound());
  for (uint32_t test : kept)
    keptCovers.add(matrix.covers()[test]);
  IndexLists holders = keptCovers.transposed();
  // Whoever stands in for the rarest requirements mostly covers the common ones too.
  auto rarer = [&](uint32_t a, uint32_t b) { return holders[a].size() < holders[b].size(); };
  constexpr size_t MaxCandidates = 8;

  IndexLists result;
  llvm::BitVector open(matrix.covers().bound());
  auto gain = [&](uint32_t candidate) {
    return llvm::count_if(keptCovers[candidate], [&](uint32_t each) { return open[each]; });
  };
  for (uint32_t test : dropped) {
    Indices needs = matrix.covers()[test];
    llvm::erase_if(needs, [&](uint32_t each) { return holders[each].empty(); });
    for (uint32_t requirement : needs)
      open.set(requirement);
    Indices standIns;
    while (!needs.empty()) {
      auto candidates = holders[*llvm::min_element(needs, rarer)].take_front(MaxCandidates);
      std::pair<ptrdiff_t, uint32_t> best(0, candidates.front());
      if (candidates.size() > 1)
        for (uint32_t candidate : candidates)
          best = std::min(best, {-gain(candidate), candidate});
      standIns.push_back(kept[best.second]);
      for (uint32_t requirement : keptCovers[best.second])
        open.reset(requirement);
      llvm::erase_if(needs, [&](uint32_t each) { return !open[each]; });
    }
    result.addSet(standIns);
  }
  return result;
}

} // namespace ambit
