#include "Optimize/Cover/Searches.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

struct SmallCover {
  IndexLists sets;
  std::vector<Cost> costs;

  SmallCover(Random &random, Cost minCost, Cost maxCost) {
    uint32_t elements = random.between(1, 30);
    double density = 0.1 + 0.3 * random.unit();
    for (int count = random.between(1, 13); count > 0; --count) {
      Indices members;
      for (uint32_t element = 0; element < elements; ++element)
        if (random.chance(density))
          members.push_back(element);
      sets.addSet(members);
      costs.push_back(random.between(minCost, maxCost));
    }
  }

  uint32_t unionOf(const Indices &chosen) const {
    uint32_t bits = 0;
    for (uint32_t set : chosen)
      for (uint32_t element : sets[set])
        bits |= 1U << element;
    return bits;
  }

  /// By trying every subset.
  Cost optimum() const {
    std::vector<std::pair<uint32_t, Cost>> subsets = {{0, 0}};
    for (uint32_t set : sets.ids())
      for (size_t at = 0, count = subsets.size(), bits = unionOf({set}); at < count; ++at)
        subsets.emplace_back(subsets[at].first | bits, subsets[at].second + costs[set]);
    Cost best = INT64_MAX;
    for (auto [bits, cost] : subsets)
      if (bits == subsets.back().first)
        best = std::min(best, cost);
    return best;
  }
};

TEST(SetCover, MatchesBruteForce) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    SmallCover small(random, trial % 3 == 2 ? 0 : 1, trial % 3 == 0 ? 1 : 20);
    SetCover cover = solveSetCover(small.sets, small.costs, Budget(), trial);
    EXPECT_EQ(cover.cost, small.optimum()) << trial;
    EXPECT_TRUE(cover.optimal()) << trial;
    EXPECT_EQ(small.unionOf(cover.sets), small.unionOf(firstIndices(small.sets.size()))) << trial;
  }
}

TEST(SetCover, EachCompleteSearchFindsAndProvesTheOptimum) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    SmallCover small(random, 5, trial % 2 == 0 ? 5 : 7);
    Cost optimum = small.optimum();
    llvm::BitVector held(small.sets.bound());
    for (auto [element, count] : llvm::enumerate(small.sets.frequencies()))
      held[element] = count != 0;
    if (optimum == 0 || optimum > 50)
      continue;
    cover::Problem problem =
        cover::subproblem(small.sets, small.costs, llvm::BitVector(small.sets.size(), true), held);
    for (auto search : {cover::searchExhaustively, cover::branchAndCut}) {
      cover::Proof found = search(problem, optimum + 10, 1'000'000'000, Budget());
      ASSERT_TRUE(found.cover) << trial;
      EXPECT_EQ(problem.costOf(*found.cover), optimum) << trial;
      EXPECT_EQ(found.lowerBound, optimum) << trial;
      cover::Proof none = search(problem, optimum, 1'000'000'000, Budget());
      EXPECT_FALSE(none.cover) << trial;
      EXPECT_EQ(none.lowerBound, optimum) << trial;
    }
  }
}

TEST(SetCover, CoversWithNoTimeAtAll) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    SmallCover small(random, 1, 9);
    SetCover cover = solveSetCover(small.sets, small.costs, Budget({.seconds = 0}), 1);
    EXPECT_EQ(small.unionOf(cover.sets), small.unionOf(firstIndices(small.sets.size())));
    EXPECT_LE(cover.lowerBound, small.optimum());
    EXPECT_TRUE(cover.optimal() || cover.stopped == StopReason::Time);
  }
}

} // namespace
} // namespace ambit
