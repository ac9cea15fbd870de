// Orders of a whole suite.
#include "Optimize/Measures.h"
#include "Optimize/Methods/Methods.h"

#include <llvm/ADT/StringMap.h>

#include <cmath>

namespace ambit {

Selection orderByAdditionalCoverage(const Job &job) {
  Covering covering(job);
  do {
    covering.chooseGreedily(job.matrix.costs);
    covering.reopen();
  } while (!covering.complete() && !job.mustHurry());
  Indices order = covering.chosen;
  for (uint32_t test : orderByTotalCoverage(job).tests)
    if (!covering.isChosen[test])
      order.push_back(test);
  return {order};
}

Selection orderByTotalCoverage(const Job &job) {
  const Matrix &matrix = job.matrix;
  Indices order = job.tieOrder;
  llvm::stable_sort(order, [&](uint32_t a, uint32_t b) {
    return compareYield(matrix.covers()[a].size(), matrix.costs[a], matrix.covers()[b].size(),
                        matrix.costs[b]) > 0;
  });
  return {order};
}

Selection orderAtRandom(const Job &job) {
  Indices order = firstIndices(job.matrix.size());
  Random(job.options.seed).shuffle(order);
  return {order};
}

Selection orderByRandomSearch(const Job &job) {
  constexpr int Draws = 1000;
  Random random(job.options.seed);
  Indices order = firstIndices(job.matrix.size());
  Indices best;
  double bestScore = -1;
  for (int draw = 0; draw < Draws && (draw == 0 || !job.mustHurry()); ++draw) {
    random.shuffle(order);
    Detection detection(job.matrix.covers(), order);
    if (double score = detection.score(order.size(), detection.found()); score > bestScore) {
      bestScore = score;
      best = order;
    }
  }
  return {best};
}

/// A test's potential is the sum, over the elements, of the share of their mutants that it kills.
Selection orderByFaultExposure(const Job &job) {
  const Relation &mutants = job.matrix.mutants ? job.matrix.mutants : job.matrix.requirements;
  auto elementOf = [](llvm::StringRef mutant) { return mutant.rsplit('#').first; };
  llvm::StringMap<uint32_t> mutantsAt;
  for (const std::string &name : mutants.names)
    ++mutantsAt[elementOf(name)];
  std::vector<double> shares;
  shares.reserve(mutants.names.size());
  for (const std::string &name : mutants.names)
    shares.push_back(1.0 / mutantsAt[elementOf(name)]);

  std::vector<double> potential;
  for (uint32_t test : mutants.ofTest.ids()) {
    double sum = 0;
    for (uint32_t mutant : mutants.ofTest[test])
      sum += shares[mutant];
    // Sums that are equal on paper must tie.
    potential.push_back(std::round(sum * 1e9));
  }
  Indices order = job.tieOrder;
  llvm::stable_sort(order, [&](uint32_t a, uint32_t b) { return potential[a] > potential[b]; });
  return {order};
}

Selection orderByDiversity(const Job &job) {
  Indices order = job.options.mustKeep;
  extendByDiversity(job, Quota(), order);
  return {order};
}

} // namespace ambit
