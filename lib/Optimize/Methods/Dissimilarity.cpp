// Methods that seek out unlike tests: Cartaxo's dissimilarity reducer, and farthest-first order.
#include "Optimize/Methods/Methods.h"
#include "Optimize/Similarity.h"

#include <queue>

namespace ambit {
namespace {

/// A test with its best partner. The greatest is taken first.
struct UnlikePair {
  Similarity similarity;
  uint32_t jointGain;
  /// In ascending order.
  std::pair<uint32_t, uint32_t> ranks;

  bool operator==(const UnlikePair &) const = default;
  bool operator<(const UnlikePair &other) const {
    return std::tie(other.similarity, jointGain, other.ranks) <
           std::tie(similarity, other.jointGain, ranks);
  }
};

/// The best pair of `test` with a test of `pool` that ranks after it.
std::optional<UnlikePair> bestPartner(const Job &job, const Covering &covering,
                                      const llvm::BitVector &pool, SimilarityIndex &index,
                                      uint32_t test) {
  llvm::BitVector beyond = covering.open;
  for (uint32_t requirement : job.matrix.covers()[test])
    beyond.reset(requirement);
  index.focus(test);
  std::optional<UnlikePair> best;
  for (uint32_t other : llvm::drop_begin(job.tieOrder, job.rank[test] + 1)) {
    if (!pool[other])
      continue;
    UnlikePair pair{index.to(other),
                    covering.gains[test] + covering.gains[other],
                    {job.rank[test], job.rank[other]}};
    if (best && !(*best < pair))
      continue;
    pair.jointGain = covering.gains[test] + llvm::count_if(job.matrix.covers()[other],
                                                           [&](uint32_t r) { return beyond[r]; });
    if (!best || *best < pair)
      best = pair;
  }
  return best;
}

void chooseFromPair(const Job &job, Covering &covering, uint32_t first, uint32_t second) {
  auto within = [&](uint32_t part, uint32_t whole) {
    llvm::ArrayRef<uint32_t> small = job.matrix.covers()[part];
    llvm::ArrayRef<uint32_t> large = job.matrix.covers()[whole];
    return small.size() < large.size() &&
           std::includes(large.begin(), large.end(), small.begin(), small.end());
  };
  if (covering.gains[first] != 0 && !within(first, second))
    covering.choose(first);
  if (covering.gains[second] != 0)
    covering.choose(second);
}

} // namespace

Selection reduceByDissimilarity(const Job &job) {
  Covering covering(job);
  covering.chooseEssentials();
  llvm::BitVector pool = covering.isChosen;
  pool.flip();
  SimilarityIndex index(job.matrix.paths());

  // Partners leave and gains fall, so a queued pair is never worse than its test's true best.
  std::priority_queue<UnlikePair> queue;
  for (uint32_t test : pool.set_bits())
    if (!covering.complete() && !job.mustHurry())
      if (auto pair = bestPartner(job, covering, pool, index, test))
        queue.push(*pair);
  while (!queue.empty() && !covering.complete() && !job.mustHurry()) {
    UnlikePair promised = queue.top();
    queue.pop();
    uint32_t test = job.tieOrder[promised.ranks.first];
    auto actual = pool[test] ? bestPartner(job, covering, pool, index, test) : std::nullopt;
    if (actual == promised) {
      uint32_t other = job.tieOrder[promised.ranks.second];
      pool.reset(test).reset(other);
      chooseFromPair(job, covering, std::min(test, other), std::max(test, other));
    } else if (actual) {
      queue.push(*actual);
    }
  }
  return covering.finishGreedily();
}

void extendByDiversity(const Job &job, const Quota &quota, Indices &tests) {
  const IndexLists &paths = job.matrix.paths();
  Cost left = quota.limit(job.matrix) - quota.price(job.matrix, tests);
  llvm::BitVector taken(job.matrix.size());
  for (uint32_t test : tests)
    taken.set(test);
  Indices candidates = job.tieOrder;
  std::optional<SimilarityIndex> index;
  std::vector<Similarity> nearest(job.matrix.size());
  // A test that does nothing is unlike every other, and of no use. Among equals, longer is better.
  auto better = [&](uint32_t a, uint32_t b) {
    return std::tuple(paths[a].empty(), nearest[a], paths[b].size()) <
           std::tuple(paths[b].empty(), nearest[b], paths[a].size());
  };

  for (size_t compared = 0; !job.mustHurry();) {
    llvm::erase_if(candidates, [&](uint32_t test) {
      return taken[test] || quota.price(job.matrix, test) > left;
    });
    if (candidates.empty())
      return;
    if (compared < tests.size()) {
      if (!index)
        index.emplace(paths);
      index->focus(tests[compared++]);
      for (uint32_t test : candidates)
        nearest[test] = std::max(nearest[test], index->to(test));
      continue;
    }
    tests.push_back(*llvm::min_element(candidates, better));
    taken.set(tests.back());
    left -= quota.price(job.matrix, tests.back());
  }
  llvm::stable_sort(candidates, better);
  for (uint32_t test : candidates)
    if (Cost price = quota.price(job.matrix, test); !taken[test] && price <= left) {
      tests.push_back(test);
      left -= price;
    }
}

} // namespace ambit
