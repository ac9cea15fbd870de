// What every method is given, and the parts that several share.
#pragma once

#include "Optimize/Method.h"
#include "Support/Random.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

struct Job {
  Job(const Matrix &matrix, const MethodOptions &options, const Budget &budget);

  /// For each requirement, the tests that cover it.
  const IndexLists &holders() const;
  /// Whether a limit has been reached. A method that hears so finishes the quickest valid way.
  bool mustHurry() const {
    if (stopped == StopReason::None)
      stopped = budget.check();
    return stopped != StopReason::None;
  }

  const Matrix &matrix;
  const MethodOptions &options;
  const Budget &budget;
  /// The tests in the order that wins ties, and each test's place in it.
  Indices tieOrder;
  Indices rank;
  /// The tests that must be kept.
  llvm::BitVector pinned;
  mutable StopReason stopped = StopReason::None;

private:
  mutable std::optional<IndexLists> cachedHolders;
};

/// Whether gain a / cost a is below, equal to or above gain b / cost b. Free tests compare by gain.
std::strong_ordering compareYield(uint64_t gainA, Cost costA, uint64_t gainB, Cost costB);

/// A growing choice of tests, and what each other test would add to it.
class Covering {
public:
  /// Starts with the tests that must be kept.
  explicit Covering(const Job &job);

  void choose(uint32_t test);
  /// Chooses each test that alone covers an open requirement.
  void chooseEssentials();
  /// Chooses the test that adds most for its price, while one adds something and fits in `limit`.
  void chooseGreedily(llvm::ArrayRef<Cost> prices, Cost limit = INT64_MAX);
  /// Covers what is open at the least cost that the greedy rule finds.
  Selection finishGreedily();
  /// Makes every requirement open again for the tests that are not yet chosen.
  void reopen();

  bool complete() const { return open.none(); }

  Indices chosen;
  llvm::BitVector isChosen;
  /// The requirements that some test covers and no chosen one does.
  llvm::BitVector open;
  /// For each test that is not chosen, how many open requirements it covers.
  Indices gains;

private:
  const Job &job;
};

/// The cheapest cover under `prices` that includes the tests which must be kept.
SetCover cheapestCover(const Job &job, std::vector<Cost> prices,
                       std::optional<Cost> affordable = std::nullopt);

/// Adds to `tests`, while any fits `quota`, the test least similar to its nearest one among them.
void extendByDiversity(const Job &job, const Quota &quota, Indices &tests);

Selection reduceExactly(const Job &job);
Selection reduceGreedily(const Job &job);
Selection reduceByGe(const Job &job);
Selection reduceByGre(const Job &job);
Selection reduceByHgs(const Job &job);
Selection reduceByRsr(const Job &job);
Selection reduceByDissimilarity(const Job &job);

Selection selectByCoverage(const Job &job);
Selection selectBySimilarity(const Job &job);
Selection selectByWeightedSimilarity(const Job &job);
Selection selectAtRandom(const Job &job);
Selection selectByWeightedDraw(const Job &job);

Selection orderByAdditionalCoverage(const Job &job);
Selection orderByTotalCoverage(const Job &job);
Selection orderAtRandom(const Job &job);
Selection orderByRandomSearch(const Job &job);
Selection orderByFaultExposure(const Job &job);
Selection orderByDiversity(const Job &job);

} // namespace ambit
