// The exact reducer, and the greedy family of Chvátal and of Chen and Lau.
#include "Optimize/Cover/Problem.h"
#include "Optimize/Methods/Methods.h"

namespace ambit {
namespace {

/// The tests of `pool` that alone in it cover an element.
Indices essentialWithin(const cover::Problem &pool) {
  llvm::BitVector essential(pool.sets.size());
  for (uint32_t element : pool.holders.ids())
    if (pool.holders[element].size() == 1)
      essential.set(pool.holders[element].front());
  return {essential.set_bits_begin(), essential.set_bits_end()};
}

/// The solver favours the earlier of equal sets.
SetCover solveInTieOrder(const Job &job, llvm::ArrayRef<Cost> prices,
                         std::optional<Cost> affordable) {
  const IndexLists &covers = job.matrix.covers();
  if (!job.options.randomTies)
    return solveSetCover(covers, prices, job.budget, job.options.seed, affordable);
  IndexLists sets(covers.bound());
  std::vector<Cost> costs;
  for (uint32_t test : job.tieOrder) {
    sets.add(covers[test]);
    costs.push_back(prices[test]);
  }
  SetCover result = solveSetCover(sets, costs, job.budget, job.options.seed, affordable);
  for (uint32_t &set : result.sets)
    set = job.tieOrder[set];
  return result;
}

} // namespace

SetCover cheapestCover(const Job &job, std::vector<Cost> prices, std::optional<Cost> affordable) {
  Cost committed = 0;
  for (uint32_t test : job.options.mustKeep)
    committed += std::exchange(prices[test], 0);
  if (affordable)
    *affordable -= committed;
  SetCover result = solveInTieOrder(job, prices, affordable);
  job.stopped = result.stopped;
  llvm::erase_if(result.sets, [&](uint32_t test) { return job.pinned[test]; });
  llvm::append_range(result.sets, job.options.mustKeep);
  llvm::sort(result.sets);
  result.cost += committed;
  result.lowerBound += committed;
  return result;
}

Selection reduceExactly(const Job &job) {
  SetCover result = cheapestCover(job, job.matrix.costs);
  return {std::move(result.sets), result.lowerBound};
}

Selection reduceGreedily(const Job &job) { return Covering(job).finishGreedily(); }

Selection reduceByGe(const Job &job) {
  Covering covering(job);
  covering.chooseEssentials();
  return covering.finishGreedily();
}

Selection reduceByGre(const Job &job) {
  Covering covering(job);
  cover::Problem pool = cover::subproblem(job.matrix.covers(), job.matrix.costs,
                                          llvm::BitVector(job.matrix.size(), true), covering.open);
  auto take = [&](const Indices &sets) {
    for (uint32_t test : pool.inParent(sets))
      covering.choose(test);
    pool.shrinkTo(pool.without(sets));
  };
  auto rankOf = [&](uint32_t set) { return job.rank[pool.parentSet[set]]; };
  auto replaces = [&](uint32_t whole, uint32_t part) {
    return std::tuple(pool.costs[whole], pool.sets[part].size(), rankOf(whole)) <
           std::tuple(pool.costs[part], pool.sets[whole].size(), rankOf(part));
  };
  auto yieldsLess = [&](uint32_t a, uint32_t b) {
    auto order =
        compareYield(pool.sets[a].size(), pool.costs[a], pool.sets[b].size(), pool.costs[b]);
    return order != 0 ? order < 0 : rankOf(a) > rankOf(b);
  };
  auto hurry = [&] { return job.mustHurry(); };

  while (pool.elements() != 0 && !hurry()) {
    if (Indices essential = essentialWithin(pool); !essential.empty())
      take(essential);
    else if (auto weak = cover::dominatedSets(pool.sets, pool.holders, replaces, hurry); weak.any())
      pool.shrinkTo(pool.restricted(weak.flip()));
    else
      take({*llvm::max_element(firstIndices(pool.sets.size()), yieldsLess)});
  }
  return covering.finishGreedily();
}

} // namespace ambit
