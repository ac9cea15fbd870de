#include "Emit/Page/CoverageCurve.h"

#include <llvm/ADT/DenseSet.h>

namespace ambit {

std::vector<CurvePoint> coverageCurve(Objective &objective, Objective::Part &part,
                                      const Score &score, llvm::ArrayRef<Run> runs) {
  // Each point scores the start of a run anew, so long runs get fewer points.
  constexpr uint64_t MaxScoredSteps = 4'000'000, MinPoints = 20, MaxPoints = 300;
  uint64_t total = totalLength(runs), longest = 1;
  for (const Run &run : runs)
    longest = std::max<uint64_t>(longest, run.length());
  uint64_t intervals = std::min(total, std::clamp(MaxScoredSteps / longest, MinPoints, MaxPoints));

  std::vector<CurvePoint> curve;
  std::vector<Run> prefixes;
  std::vector<size_t> runsBefore;
  size_t whole = 0;
  for (uint64_t point = 0, wholeSteps = 0; point < intervals; ++point) {
    uint64_t steps = total * point / intervals;
    for (; wholeSteps + runs[whole].length() < steps; ++whole)
      wholeSteps += runs[whole].length();
    prefixes.emplace_back(runs[whole]).truncate(steps - wholeSteps + 1);
    runsBefore.push_back(whole);
    curve.push_back({steps});
  }

  std::vector<std::vector<uint64_t>> metByPrefix = objective.metBy(part, prefixes);
  llvm::DenseSet<uint64_t> met;
  whole = 0;
  for (auto [point, before, more] : llvm::zip(curve, runsBefore, metByPrefix)) {
    for (; whole < before; ++whole)
      met.insert(score.metBy[whole].begin(), score.metBy[whole].end());
    point.covered = met.size() + llvm::count_if(more, [&](uint64_t i) { return !met.contains(i); });
  }
  curve.push_back({total, score.tally.covered});
  return curve;
}

} // namespace ambit
