// Selection by discarding tests until the rest fit: by similarity (Cartaxo) or at random.
#include "Optimize/Methods/Methods.h"
#include "Optimize/Similarity.h"

#include <cmath>
#include <queue>

namespace ambit {
namespace {

/// The tests that are still in.
class Survivors {
public:
  explicit Survivors(const Job &job)
      : job(job), alive(job.matrix.size(), true),
        excess(job.options.quota.price(job.matrix, job.tieOrder) -
               job.options.quota.limit(job.matrix)) {}

  bool fit() const { return excess <= 0; }
  bool contains(uint32_t test) const { return alive[test]; }
  void discard(uint32_t test) {
    alive.reset(test);
    excess -= job.options.quota.price(job.matrix, test);
  }
  /// Discards from the end of `order` until the rest fit.
  Selection finish(const Indices &order) {
    for (uint32_t test : llvm::reverse(order))
      if (!fit() && alive[test] && !job.pinned[test])
        discard(test);
    return {Indices(alive.set_bits_begin(), alive.set_bits_end())};
  }

private:
  const Job &job;
  llvm::BitVector alive;
  Cost excess;
};

struct Neighbour {
  Similarity similarity;
  uint32_t rank;
};

/// Each test's most similar survivor. A short list for each is kept, and refilled when it runs out.
class NearestNeighbours {
public:
  NearestNeighbours(const Job &job, const Survivors &survivors)
      : job(job), survivors(survivors), index(job.matrix.paths()), lists(job.matrix.size()) {}

  /// Of equally similar tests, the one of lowest rank. Absent for the last survivor.
  std::optional<Neighbour> of(uint32_t test) {
    std::vector<Neighbour> &list = lists[test];
    while (!list.empty() && !survivors.contains(job.tieOrder[list.back().rank]))
      list.pop_back();
    if (list.empty())
      refill(test);
    return list.empty() ? std::nullopt : std::optional(list.back());
  }

private:
  void refill(uint32_t test) {
    constexpr size_t ListLength = 32;
    std::vector<Neighbour> &list = lists[test];
    index.focus(test);
    for (auto [rank, other] : llvm::enumerate(job.tieOrder)) {
      if (other == test || !survivors.contains(other))
        continue;
      Similarity similarity = index.to(other);
      if (list.size() == ListLength) {
        if (similarity <= list.front().similarity)
          continue;
        list.erase(list.begin());
      }
      auto place = llvm::partition_point(list, [&](auto &n) { return n.similarity < similarity; });
      list.insert(place, {similarity, static_cast<uint32_t>(rank)});
    }
  }

  const Job &job;
  const Survivors &survivors;
  SimilarityIndex index;
  /// The nearest is last.
  std::vector<std::vector<Neighbour>> lists;
};

/// Repeatedly finds the test that `urgency(test, neighbour)` puts first, and discards
/// `loser(test, neighbour)`. Urgency must not grow as nearer neighbours are discarded.
template <typename Urgency>
Selection discardNearest(const Job &job, Urgency urgency,
                         llvm::function_ref<uint32_t(uint32_t, uint32_t)> loser) {
  Survivors survivors(job);
  NearestNeighbours neighbours(job, survivors);
  std::priority_queue<std::tuple<decltype(urgency(0, Neighbour())), uint32_t, uint32_t>> queue;
  auto enqueue = [&](uint32_t test) {
    if (survivors.contains(test) && !survivors.fit() && !job.pinned[test] && !job.mustHurry())
      if (std::optional<Neighbour> nearest = neighbours.of(test))
        queue.emplace(urgency(test, *nearest), test, job.tieOrder[nearest->rank]);
  };
  llvm::for_each(job.tieOrder, enqueue);
  while (!queue.empty() && !survivors.fit() && !job.mustHurry()) {
    auto [priority, test, other] = queue.top();
    queue.pop();
    if (survivors.contains(test) && survivors.contains(other))
      survivors.discard(job.pinned[other] ? test : loser(test, other));
    enqueue(test);
  }
  return survivors.finish(job.tieOrder);
}

/// Rounds a logarithm, so that products which are equal on paper tie.
double roundedLog(double logarithm) { return std::round(logarithm * 1e9); }

} // namespace

Selection selectBySimilarity(const Job &job) {
  const Matrix &matrix = job.matrix;
  auto urgency = [&](uint32_t test, Neighbour nearest) {
    auto [low, high] = std::minmax(job.rank[test], nearest.rank);
    return std::tuple(nearest.similarity, ~low, ~high);
  };
  Indices coveredBy = matrix.covers().frequencies();
  auto merit = [&](uint32_t test) {
    auto alone = [&](uint32_t requirement) { return coveredBy[requirement] == 1; };
    int64_t length = matrix.paths()[test].size();
    return std::tuple(job.options.keepByCoverage ? llvm::count_if(matrix.covers()[test], alone) : 0,
                      job.options.keepShorter ? -length : length, ~job.rank[test]);
  };
  return discardNearest(job, urgency, [&](uint32_t a, uint32_t b) {
    uint32_t loser = merit(a) < merit(b) ? a : b;
    for (uint32_t requirement : matrix.covers()[loser])
      --coveredBy[requirement];
    return loser;
  });
}

Selection selectByWeightedSimilarity(const Job &job) {
  auto urgency = [&](uint32_t test, Neighbour nearest) {
    double weight = job.matrix.logWeight(test);
    return std::tuple(roundedLog(std::log(nearest.similarity.value()) - weight),
                      -roundedLog(weight), ~job.matrix.paths()[test].size(), job.rank[test]);
  };
  return discardNearest(job, urgency, [](uint32_t test, uint32_t) { return test; });
}

Selection selectAtRandom(const Job &job) { return Survivors(job).finish(orderAtRandom(job).tests); }

Selection selectByWeightedDraw(const Job &job) {
  // Sorting by log weight plus Gumbel noise is drawing without replacement in proportion to weight.
  Random random(job.options.seed);
  Indices order = firstIndices(job.matrix.size());
  std::vector<double> keys;
  for (uint32_t test : order)
    keys.push_back(job.matrix.logWeight(test) - std::log(-std::log(random.unit())));
  llvm::stable_sort(order, [&](uint32_t a, uint32_t b) { return keys[a] > keys[b]; });
  return Survivors(job).finish(order);
}

} // namespace ambit
