#include "Semantics/Statechart/StepCache.h"

namespace ambit {
namespace {

/// More would fall out of the processor's own cache.
constexpr size_t MaxCacheBytes = 8 << 20;
/// A node tests at most four bits, so that one of a wide field takes little room.
constexpr Word WidestTest = 15;
/// A tree that has so many leaves, and hardly any that were used, is given up.
constexpr uint32_t LeavesOnTrial = 8192;
/// Past these, a tree must have saved half of its steps by the time that the cache is full.
constexpr uint32_t FewLeaves = 256;

} // namespace

void StepCache::remember(StimulusKey stimulus, Config source, const Footprint &footprint,
                         Lists lists) {
  if (nodes.size() * sizeof(Node) + patches.size() * sizeof(Patch) > MaxCacheBytes)
    makeRoom();
  Tree &tree = trees[stimulus];
  if (!tree.isWorthKeeping || tested.size() > UINT16_MAX)
    return;
  size_t firstPatch = patches.size();
  addPatches(lists.arcs, /*startTimers=*/false, footprint.writes());
  addPatches(lists.timerStarts, /*startTimers=*/true, footprint.writes());
  if (patches.size() - firstPatch > UINT16_MAX)
    return patches.resize(firstPatch);

  std::ranges::fill(tested, 0);
  Node *node = &tree.root;
  for (; node->mask != 0; node = &nodes[node->childFor(source)])
    tested[node->word] |= Word{node->mask} << node->shift;
  for (auto [word, read] : footprint.reads())
    for (Word untested = read & ~tested[word]; untested != 0;) {
      Node test;
      test.first = nodes.size();
      test.word = word;
      test.shift = std::countr_zero(untested);
      test.mask = untested >> test.shift & WidestTest;
      untested &= ~(WidestTest << test.shift);
      *node = test;
      nodes.resize(nodes.size() + test.mask + 1);
      node = &nodes[test.childFor(source)];
    }
  node->first = firstPatch;
  node->count = patches.size() - firstPatch;
  if (++tree.leaves == LeavesOnTrial && tree.lookups < LeavesOnTrial * 9 / 8)
    tree = {.isWorthKeeping = false};
}

void StepCache::addPatches(const Steps &steps, bool startTimers, llvm::ArrayRef<Word> written) {
  for (size_t step = 0; step < steps.size(); ++step) {
    LabelId label = steps.label(step);
    for (auto [word, mask] : llvm::enumerate(written))
      if (mask != 0 || (label && word + 1 == written.size()))
        patches.push_back({std::exchange(label, {}), static_cast<uint16_t>(word), startTimers,
                           ~mask, steps.target(step)[word] & mask});
  }
}

void StepCache::makeRoom() {
  nodes.clear();
  patches.clear();
  for (Tree &tree : trees)
    tree = {.isWorthKeeping =
                tree.isWorthKeeping && (tree.leaves < FewLeaves || tree.leaves < tree.lookups / 2)};
}

} // namespace ambit
