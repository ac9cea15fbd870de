#include "Optimize/Compare/Statistics.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace ambit::stats {
namespace {

namespace math = boost::math;
/// Long doubles would add nothing here but compile time.
using Policy = math::policies::policy<math::policies::promote_double<false>>;
using StudentsT = math::students_t_distribution<double, Policy>;

double square(double value) { return value * value; }
double normalCdf(double z) { return cdf(math::normal_distribution<double, Policy>(), z); }

/// With a correction for continuity.
double normalTail(double distance, double variance) {
  return 2 * normalCdf(-std::max(0.0, std::abs(distance) - 0.5) / std::sqrt(variance));
}

Outcome studentOutcome(double t, double freedom) {
  return {t, 2 * cdf(StudentsT(freedom), -std::abs(t))};
}

Sample differences(const Sample &x, const Sample &y) {
  Sample result;
  for (auto [a, b] : llvm::zip_equal(x, y))
    result.push_back(a - b);
  return result;
}

/// Mid-ranks over all the groups together.
struct RankSums {
  Sample ofGroup;
  double total = 0;
  /// The sum of t^3 - t over the runs of t equal values.
  double ties = 0;
  /// What ties leave of the variance of the ranks: 1 without any, 0 if all are tied.
  double spread = 0;

  explicit RankSums(llvm::ArrayRef<Sample> groups) : ofGroup(groups.size()) {
    std::vector<std::pair<double, size_t>> all;
    for (auto [group, sample] : llvm::enumerate(groups))
      for (double value : sample)
        all.emplace_back(value, group);
    llvm::sort(all);
    total = all.size();
    for (size_t first = 0, end = 0; first < all.size(); first = end) {
      while (end < all.size() && all[end].first == all[first].first)
        ++end;
      for (size_t at = first; at < end; ++at)
        ofGroup[all[at].second] += (first + end + 1) / 2.0;
      ties += std::pow(end - first, 3) - (end - first);
    }
    if (total > 1 && all.front().first != all.back().first)
      spread = 1 - ties / (std::pow(total, 3) - total);
  }
};

double uStatistic(const RankSums &ranks, double size) {
  return ranks.ofGroup[0] - size * (size + 1) / 2;
}

/// The difference x - y that has `index` smaller ones, found without listing them. `y` is sorted.
double orderedDifference(const Sample &x, const Sample &y, uint64_t index) {
  auto [least, greatest] = std::minmax_element(x.begin(), x.end());
  double low = *least - y.back();
  double high = *greatest - y.front();
  while (low < high) {
    double middle = std::min(std::midpoint(low, high), std::nextafter(high, low));
    double below = low;
    double above = high;
    uint64_t count = 0;
    for (double value : x) {
      auto split = llvm::partition_point(y, [&](double other) { return value - other > middle; });
      count += y.end() - split;
      if (split != y.end())
        below = std::max(below, value - *split);
      if (split != y.begin())
        above = std::min(above, value - split[-1]);
    }
    (count > index ? high : low) = count > index ? below : above;
  }
  return low;
}

} // namespace

Summary summarize(Sample sample) {
  Summary summary{sample.size()};
  if (sample.empty())
    return summary;
  llvm::sort(sample);
  for (auto [index, quartile] : llvm::enumerate(summary.quartiles)) {
    double place = (sample.size() - 1) * index / 4.0;
    quartile = std::lerp(sample[std::floor(place)], sample[std::ceil(place)], std::fmod(place, 1));
  }
  summary.mean = sample.front();
  if (sample.front() == sample.back())
    return summary;
  double size = sample.size();
  summary.mean = std::accumulate(sample.begin(), sample.end(), 0.0) / size;
  double squares = 0;
  for (double value : sample)
    squares += square(value - summary.mean);
  summary.deviation = std::sqrt(squares / (size - 1));
  summary.margin = quantile(StudentsT(size - 1), 0.975) * summary.deviation / std::sqrt(size);
  return summary;
}

std::optional<uint64_t> replicationsNeeded(double mean, double deviation) {
  if (mean == 0)
    return std::nullopt;
  return std::clamp(std::ceil(square(100 * 1.96 * deviation / (5 * mean))), 1.0, 1e18);
}

std::optional<Outcome> andersonDarling(Sample sample) {
  Summary summary = summarize(sample);
  if (summary.deviation == 0)
    return std::nullopt;
  llvm::sort(sample);
  auto logCdf = [](double z) { return std::log(std::max(normalCdf(z), 1e-300)); };
  double n = sample.size();
  double sum = 0;
  for (auto [index, value] : llvm::enumerate(sample)) {
    double z = (value - summary.mean) / summary.deviation;
    sum += (2.0 * index + 1) * logCdf(z) + (2 * (n - index) - 1) * logCdf(-z);
  }
  double statistic = -n - sum / n;
  // D'Agostino and Stephens's approximation, for an estimated mean and variance.
  double a = statistic * (1 + 0.75 / n + 2.25 / square(n));
  double p = a > 13      ? 0
             : a >= 0.6  ? std::exp(1.2937 - 5.709 * a + 0.0186 * a * a)
             : a >= 0.34 ? std::exp(0.9177 - 4.279 * a - 1.38 * a * a)
             : a >= 0.2  ? 1 - std::exp(-8.318 + 42.796 * a - 59.938 * a * a)
                         : 1 - std::exp(-13.436 + 101.14 * a - 223.73 * a * a);
  return Outcome{statistic, p};
}

std::optional<Outcome> tTest(const Sample &x, const Sample &y) {
  Summary a = summarize(x);
  Summary b = summarize(y);
  if (a.size < 2 || b.size < 2 || a.deviation + b.deviation == 0)
    return std::nullopt;
  double errorA = square(a.deviation) / a.size;
  double errorB = square(b.deviation) / b.size;
  double freedom =
      square(errorA + errorB) / (square(errorA) / (a.size - 1) + square(errorB) / (b.size - 1));
  return studentOutcome((a.mean - b.mean) / std::sqrt(errorA + errorB), freedom);
}

std::optional<Outcome> pairedTTest(const Sample &x, const Sample &y) {
  Summary gaps = summarize(differences(x, y));
  if (gaps.deviation == 0)
    return std::nullopt;
  return studentOutcome(gaps.mean * std::sqrt(gaps.size) / gaps.deviation, gaps.size - 1.0);
}

std::optional<Outcome> anova(llvm::ArrayRef<Sample> groups) {
  Sample all;
  for (const Sample &group : groups)
    llvm::append_range(all, group);
  double mean = summarize(all).mean;
  double between = 0;
  double within = 0;
  for (const Sample &group : groups) {
    Summary summary = summarize(group);
    between += summary.size * square(summary.mean - mean);
    within += (summary.size - 1.0) * square(summary.deviation);
  }
  if (groups.size() < 2 || within == 0)
    return std::nullopt;
  math::fisher_f_distribution<double, Policy> fisher(groups.size() - 1, all.size() - groups.size());
  double f = between / fisher.degrees_of_freedom1() / (within / fisher.degrees_of_freedom2());
  return Outcome{f, cdf(complement(fisher, f))};
}

std::optional<Outcome> mannWhitney(const Sample &x, const Sample &y) {
  RankSums ranks({x, y});
  if (ranks.spread == 0)
    return std::nullopt;
  double pairs = static_cast<double>(x.size()) * y.size();
  double u = uStatistic(ranks, x.size());
  return Outcome{u, normalTail(u - pairs / 2, pairs * (ranks.total + 1) / 12 * ranks.spread)};
}

std::optional<Outcome> wilcoxonSignedRank(const Sample &x, const Sample &y) {
  Sample bySign[2];
  // Differences that are equal on paper must tie.
  for (double gap : differences(x, y))
    if (double size = std::round(std::abs(gap) * 1e9); size != 0)
      bySign[gap < 0].push_back(size);
  RankSums ranks(bySign);
  double n = ranks.total;
  if (n == 0)
    return std::nullopt;
  double variance = n * (n + 1) * (2 * n + 1) / 24 - ranks.ties / 48;
  return Outcome{ranks.ofGroup[0], normalTail(ranks.ofGroup[0] - n * (n + 1) / 4, variance)};
}

std::optional<Outcome> kruskalWallis(llvm::ArrayRef<Sample> groups) {
  RankSums ranks(groups);
  if (groups.size() < 2 || ranks.spread == 0)
    return std::nullopt;
  double sum = 0;
  for (auto [group, rankSum] : llvm::zip(groups, ranks.ofGroup))
    sum += group.size() * square(rankSum / group.size() - (ranks.total + 1) / 2);
  double h = 12 * sum / (ranks.total * (ranks.total + 1)) / ranks.spread;
  math::chi_squared_distribution<double, Policy> chiSquared(groups.size() - 1);
  return Outcome{h, cdf(complement(chiSquared, h))};
}

double effectSize(const Sample &x, const Sample &y) {
  return uStatistic(RankSums({x, y}), x.size()) / x.size() / y.size();
}

double shift(const Sample &x, Sample y) {
  llvm::sort(y);
  uint64_t count = x.size() * y.size();
  return std::midpoint(orderedDifference(x, y, (count - 1) / 2),
                       orderedDifference(x, y, count / 2));
}

} // namespace ambit::stats
