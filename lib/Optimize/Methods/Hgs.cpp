// Harrold, Gupta and Soffa's reducer, and Jeffrey and Gupta's selective redundancy on top of it.
#include "Optimize/Methods/Methods.h"

#include <queue>

namespace ambit {
namespace {

/// A test's claim to be chosen next. It only weakens as requirements are covered.
struct HgsClaim {
  /// For each open requirement of the test, how many tests cover it; in ascending order.
  Indices cardinalities;
  uint32_t rank;

  /// The stronger claim has more requirements of the lowest cardinality at which the two differ.
  bool operator<(const HgsClaim &other) const {
    auto [mine, theirs] = std::mismatch(cardinalities.begin(), cardinalities.end(),
                                        other.cardinalities.begin(), other.cardinalities.end());
    if (theirs == other.cardinalities.end())
      return mine == cardinalities.end() && rank > other.rank;
    return mine == cardinalities.end() || *mine > *theirs;
  }
};

/// `afterChoice` runs once the essential tests are in, and after each later choice.
void runHgs(const Job &job, Covering &covering, llvm::function_ref<void()> afterChoice) {
  covering.chooseEssentials();
  afterChoice();
  std::priority_queue<HgsClaim> queue;
  auto enqueue = [&](uint32_t test) {
    if (covering.gains[test] == 0)
      return;
    HgsClaim claim{{}, job.rank[test]};
    for (uint32_t requirement : job.matrix.covers()[test])
      if (covering.open[requirement])
        claim.cardinalities.push_back(job.holders()[requirement].size());
    llvm::sort(claim.cardinalities);
    queue.push(std::move(claim));
  };
  llvm::for_each(job.tieOrder, enqueue);
  while (!queue.empty() && !job.mustHurry()) {
    uint32_t test = job.tieOrder[queue.top().rank];
    bool current = queue.top().cardinalities.size() == covering.gains[test];
    queue.pop();
    if (current) {
      covering.choose(test);
      afterChoice();
    } else {
      enqueue(test);
    }
  }
}

} // namespace

Selection reduceByHgs(const Job &job) {
  Covering covering(job);
  runHgs(job, covering, [] {});
  return covering.finishGreedily();
}

Selection reduceByRsr(const Job &job) {
  if (!job.matrix.secondary)
    return reduceByHgs(job);
  const IndexLists &secondary = job.matrix.secondary.ofTest;
  Covering covering(job);
  llvm::BitVector reached(secondary.bound());
  size_t counted = 0;
  Indices undecided = job.tieOrder;

  auto keepUsefulRedundancy = [&] {
    auto redundant = std::stable_partition(undecided.begin(), undecided.end(), [&](uint32_t test) {
      return covering.gains[test] != 0;
    });
    Indices pool(redundant, undecided.end());
    undecided.erase(redundant, undecided.end());
    while (!job.mustHurry()) {
      for (; counted < covering.chosen.size(); ++counted)
        for (uint32_t item : secondary[covering.chosen[counted]])
          reached.set(item);
      std::pair<ptrdiff_t, uint32_t> best;
      llvm::erase_if(pool, [&](uint32_t test) {
        auto gain = llvm::count_if(secondary[test], [&](uint32_t item) { return !reached[item]; });
        best = std::min(best, {-gain, job.rank[test]});
        return gain == 0;
      });
      if (pool.empty())
        return;
      covering.choose(job.tieOrder[best.second]);
    }
  };
  runHgs(job, covering, keepUsefulRedundancy);
  return covering.finishGreedily();
}

} // namespace ambit
