// Summaries and significance tests. Tests are two-sided, and absent where the data is constant.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <optional>
#include <vector>

namespace ambit::stats {

using Sample = std::vector<double>;

inline constexpr double Significance = 0.05;

struct Summary {
  size_t size = 0;
  double mean = 0;
  double deviation = 0;
  /// Half the width of the 95% confidence interval of the mean.
  double margin = 0;
  /// The least value, the three quartiles and the greatest.
  std::array<double, 5> quartiles{};
};

struct Outcome {
  double statistic = 0;
  double p = 1;
};

Summary summarize(Sample sample);
/// The runs that estimate a mean to within 5% of itself, with 95% confidence.
std::optional<uint64_t> replicationsNeeded(double mean, double deviation);

/// Whether the sample departs from a normal distribution. The statistic is A².
std::optional<Outcome> andersonDarling(Sample sample);

/// With Welch's correction, since strategies differ widely in variance.
std::optional<Outcome> tTest(const Sample &x, const Sample &y);
std::optional<Outcome> pairedTTest(const Sample &x, const Sample &y);
std::optional<Outcome> anova(llvm::ArrayRef<Sample> groups);

/// The statistic is U of `x`.
std::optional<Outcome> mannWhitney(const Sample &x, const Sample &y);
/// The statistic is the rank sum of the pairs where `x` is greater; equal pairs are left out.
std::optional<Outcome> wilcoxonSignedRank(const Sample &x, const Sample &y);
/// The statistic is H, corrected for ties.
std::optional<Outcome> kruskalWallis(llvm::ArrayRef<Sample> groups);

/// Vargha and Delaney's A12: the chance that a value of `x` exceeds one of `y`, ties counting half.
double effectSize(const Sample &x, const Sample &y);
/// Hodges and Lehmann's estimate: the median of all differences x - y.
double shift(const Sample &x, Sample y);

} // namespace ambit::stats
