// The default selection: as much coverage as the quota allows, and then diversity.
#include "Optimize/Methods/Methods.h"

namespace ambit {
namespace {

/// Improves a choice that cannot cover everything by exchanging one test for another.
class Exchanger {
public:
  Exchanger(const Job &job, llvm::ArrayRef<Cost> prices, const Indices &start)
      : job(job), prices(prices), times(job.holders().size()), gains(job.matrix.size()),
        left(job.options.quota.limit(job.matrix)) {
    for (uint32_t test : job.tieOrder)
      gains[test] = job.matrix.covers()[test].size();
    for (uint32_t test : start)
      add(test);
    chosen = start;
    for (bool improved = true; improved && !job.mustHurry();) {
      uint32_t before = covered;
      for (uint32_t &test : chosen)
        if (!job.pinned[test] && !job.mustHurry())
          exchange(test);
      for (auto test = bestFitting(); test && gains[*test] != 0; test = bestFitting()) {
        add(*test);
        chosen.push_back(*test);
      }
      improved = covered > before;
    }
  }

  Indices chosen;
  uint32_t covered = 0;

private:
  std::optional<uint32_t> bestFitting() const {
    std::optional<uint32_t> best;
    for (uint32_t test : job.tieOrder)
      if (prices[test] <= left && (!best || gains[test] > gains[*best]))
        best = test;
    return best;
  }

  void exchange(uint32_t &test) {
    remove(test);
    if (auto best = bestFitting(); best && gains[*best] > gains[test])
      test = *best;
    add(test);
  }

  void add(uint32_t test) {
    left -= prices[test];
    for (uint32_t requirement : job.matrix.covers()[test])
      if (times[requirement]++ == 0)
        markCovered(requirement, 1);
  }

  void remove(uint32_t test) {
    left += prices[test];
    for (uint32_t requirement : job.matrix.covers()[test])
      if (--times[requirement] == 0)
        markCovered(requirement, -1);
  }

  void markCovered(uint32_t requirement, int change) {
    covered += change;
    for (uint32_t test : job.holders()[requirement])
      gains[test] -= change;
  }

  const Job &job;
  llvm::ArrayRef<Cost> prices;
  Indices times;
  Indices gains;
  Cost left;
};

Indices widestChoice(const Job &job) {
  const Quota &quota = job.options.quota;
  Cost limit = quota.limit(job.matrix);
  std::vector<Cost> prices;
  for (uint32_t test : job.matrix.covers().ids())
    prices.push_back(quota.price(job.matrix, test));
  Covering greedy(job);
  greedy.chooseGreedily(prices, limit - quota.price(job.matrix, job.options.mustKeep));
  if (greedy.complete())
    return greedy.chosen;

  // The greedy rule can fill the quota with cheap tests and miss one large one, so a second start
  // takes the largest first.
  Exchanger byYield(job, prices, greedy.chosen);
  Indices best = byYield.chosen;
  if (quota.unit == Quota::Unit::Cost)
    if (Exchanger bySize(job, prices, job.options.mustKeep); bySize.covered > byYield.covered)
      best = bySize.chosen;
  if (job.mustHurry())
    return best;
  SetCover full = cheapestCover(job, prices, limit);
  return full.cost <= limit ? full.sets : best;
}

} // namespace

Selection selectByCoverage(const Job &job) {
  Indices tests = widestChoice(job);
  extendByDiversity(job, job.options.quota, tests);
  return {tests};
}

} // namespace ambit
