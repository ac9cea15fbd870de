#include "Support/BreadthFirst.h"

#include "Support/Random.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

using Successors = std::vector<std::vector<size_t>>;

/// From nodes 0 and 1, by relaxing every arc until nothing can change.
std::vector<uint32_t> naiveDistances(const Successors &successors) {
  std::vector<uint32_t> distances(successors.size(), UINT32_MAX);
  distances[0] = distances[1] = 0;
  for (size_t round = 0; round < successors.size(); ++round)
    for (size_t from = 0; from < successors.size(); ++from)
      for (size_t to : successors[from])
        if (distances[from] != UINT32_MAX)
          distances[to] = std::min(distances[to], distances[from] + 1);
  return distances;
}

TEST(BreadthFirst, FindsShortestPathsFromSeveralStarts) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Successors successors(random.between(2, 20));
    for (size_t arcs = random.below(2 * successors.size()); arcs > 0; --arcs)
      successors[random.below(successors.size())].push_back(random.below(successors.size()));

    std::vector<uint32_t> depths(successors.size(), UINT32_MAX);
    BreadthFirst<size_t, OnceEachIndex> search(OnceEachIndex(successors.size()));
    search.reach(0);
    for (search.reach(1); std::optional<size_t> node = search.next();) {
      EXPECT_EQ(std::exchange(depths[*node], search.depth()), UINT32_MAX);
      std::vector<size_t> path = search.path();
      ASSERT_EQ(path.size(), search.depth() + 1);
      EXPECT_LE(path.front(), 1U);
      EXPECT_EQ(path.back(), *node);
      for (size_t at = 1; at < path.size(); ++at)
        EXPECT_TRUE(llvm::is_contained(successors[path[at - 1]], path[at]));
      search.reachAll(successors[*node]);
    }
    EXPECT_EQ(depths, naiveDistances(successors)) << seed;
  }
}

} // namespace
} // namespace ambit
