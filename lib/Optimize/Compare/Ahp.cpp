#include "Optimize/Compare/Ahp.h"

#include "Support/Text.h"

#include <cmath>
#include <numeric>

namespace ambit::ahp {
namespace {

double sumOf(llvm::ArrayRef<double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The share of each cost that is saved, and of each benefit that is kept.
Measurement meritOf(const Measurement &reduced, const Measurement &original) {
  Measurement merit;
  for (auto [name, measure, isCost] : MeasureTable)
    if (original[measure] != 0) {
      double share = reduced[measure] / original[measure];
      merit[measure] = std::max(0.0, isCost ? 1 - share : share);
    }
  return merit;
}

double scoreOf(const Measurement &merit, const Measurement &scale, const Measurement &weights) {
  double score = 0;
  for (auto [value, best, weight] : llvm::zip(merit.values, scale.values, weights.values))
    if (best != 0)
      score += weight * std::min(1.0, value / best);
  return score;
}

} // namespace

std::vector<double> priorities(const Judgements &judgements, Priorities rule) {
  size_t count = judgements.size();
  std::vector<double> columnSums(count);
  for (const std::vector<double> &row : judgements)
    for (auto [sum, entry] : llvm::zip(columnSums, row))
      sum += entry;
  std::vector<double> weights;
  for (const std::vector<double> &row : judgements) {
    double sum = 0;
    for (auto [entry, columnSum] : llvm::zip(row, columnSums))
      sum += rule == Priorities::Geometric ? std::log(entry) : entry / columnSum;
    weights.push_back(rule == Priorities::Geometric ? std::exp(sum / count) : sum);
  }
  double total = sumOf(weights);
  for (double &weight : weights)
    weight /= total;
  return weights;
}

double consistencyRatio(const Judgements &judgements) {
  // Saaty's mean consistency index of random judgements, from three criteria on.
  constexpr double RandomIndex[] = {0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49};
  size_t count = judgements.size();
  if (count < 3)
    return 0;
  std::vector<double> weights = priorities(judgements, Priorities::Geometric);
  double eigenvalue = 0;
  for (auto [row, weight] : llvm::zip(judgements, weights))
    eigenvalue += std::inner_product(row.begin(), row.end(), weights.begin(), 0.0) / weight / count;
  double index = std::max(0.0, eigenvalue - count) / (count - 1);
  return index / RandomIndex[std::min(count - 3, std::size(RandomIndex) - 1)];
}

Measurement Scenario::weights(Priorities rule) const {
  Measurement result;
  std::vector<std::pair<const Group *, double>> pending = {{&groups.front(), 1}};
  while (!pending.empty()) {
    auto [group, share] = pending.back();
    pending.pop_back();
    for (auto [member, weight] : llvm::zip(group->members, priorities(group->judgements, rule)))
      if (const MeasureInfo *leaf = findNamed(MeasureTable, member))
        result[leaf->measure] += share * weight;
      else
        pending.emplace_back(findNamed(groups, member), share * weight);
  }
  return result;
}

double Scenario::consistencyRatio() const {
  double worst = 0;
  for (const Group &group : groups)
    worst = std::max(worst, ahp::consistencyRatio(group.judgements));
  return worst;
}

Measurement meanOf(llvm::ArrayRef<Measurement> runs) {
  Measurement mean;
  for (const Measurement &run : runs)
    for (auto [sum, value] : llvm::zip(mean.values, run.values))
      sum += value;
  for (double &sum : mean.values)
    sum /= std::max<size_t>(runs.size(), 1);
  return mean;
}

std::vector<Standing> rank(const Experiment &experiment, const Measurement &weights,
                           llvm::ArrayRef<double> subjectWeights, bool absolute) {
  std::vector<Standing> standings;
  for (uint32_t strategy : firstIndices(experiment.strategies.size()))
    standings.push_back({strategy});
  standings.emplace_back();

  for (const SubjectResults &subject : experiment.subjects) {
    std::vector<Measurement> merits;
    Measurement scale;
    for (const std::vector<Measurement> &runs : subject.runs) {
      merits.push_back(runs.empty() ? Measurement() : meritOf(meanOf(runs), subject.original));
      for (auto [best, value] : llvm::zip(scale.values, merits.back().values))
        best = absolute ? 1 : std::max(best, value);
    }
    for (auto [standing, merit] : llvm::zip(standings, merits))
      standing.scores.push_back(scoreOf(merit, scale, weights));
    // The baseline keeps every benefit in full, and takes no part in the scale.
    Measurement whole = meritOf(subject.original, subject.original);
    for (double &best : scale.values)
      best = std::max(best, 1.0);
    standings.back().scores.push_back(scoreOf(whole, scale, weights));
  }
  for (Standing &standing : standings)
    standing.total = std::inner_product(standing.scores.begin(), standing.scores.end(),
                                        subjectWeights.begin(), 0.0) /
                     sumOf(subjectWeights);
  llvm::stable_sort(standings, [](auto &a, auto &b) { return a.total > b.total; });
  return standings;
}

} // namespace ambit::ahp
