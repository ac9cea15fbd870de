#include "Emit/Page/CoveringSteps.h"

namespace ambit {
namespace {

/// Lowers the steps of those of `all` requirements that are `met` by `step`.
void noteMet(llvm::ArrayRef<uint64_t> all, auto met, uint32_t step, std::vector<uint32_t> &steps) {
  for (uint64_t requirement : met)
    if (const uint64_t *found = llvm::lower_bound(all, requirement);
        found != all.end() && *found == requirement)
      steps[found - all.begin()] = std::min(steps[found - all.begin()], step);
}

/// Only whole runs can be asked, so this halves each range in which a run meets something new.
void bisect(Objective &objective, Objective::Part &part, const Score &score,
            llvm::ArrayRef<Run> runs, std::vector<std::vector<uint32_t>> &steps) {
  // Each start of a run is scored anew, and for mutants that means playing them all.
  constexpr int64_t StepsForPaths = 4'000'000, StepsForMutants = 20'000;
  struct StepRange {
    size_t run;
    /// The steps, both included, and how much is met before the first and by the last.
    size_t first, last, metBefore, metAfter;
    size_t middle() const { return (first + last) / 2; }
  };
  std::vector<StepRange> open;
  for (auto [position, run] : llvm::enumerate(runs))
    open.push_back({position, 0, run.length(), 0, score.metBy[position].size()});
  for (int64_t left = part.requirements->asMutants() ? StepsForMutants : StepsForPaths;;) {
    std::erase_if(open, [&](const StepRange &each) {
      return each.first == each.last || each.metBefore >= each.metAfter ||
             (left -= static_cast<int64_t>(each.middle()) + 1) < 0;
    });
    if (open.empty())
      return;
    std::vector<Run> starts;
    for (const StepRange &each : open) {
      Run &start = starts.emplace_back(objective.system().words());
      for (size_t step = 0; step <= each.middle(); ++step)
        start.add(runs[each.run].facts(step), runs[each.run].target(step));
    }
    std::vector<StepRange> halves;
    for (auto [each, met] : llvm::zip(open, objective.metBy(part, starts))) {
      noteMet(score.metBy[each.run], llvm::ArrayRef(met), each.middle(), steps[each.run]);
      halves.push_back({each.run, each.first, each.middle(), each.metBefore, met.size()});
      halves.push_back({each.run, each.middle() + 1, each.last, met.size(), each.metAfter});
    }
    open = std::move(halves);
  }
}

} // namespace

std::vector<std::vector<uint32_t>> coveringSteps(Objective &objective, Objective::Part &part,
                                                 const Score &score, llvm::ArrayRef<Run> runs) {
  std::vector<std::vector<uint32_t>> steps;
  for (auto [met, run] : llvm::zip(score.metBy, runs))
    steps.emplace_back(met.size(), run.length());
  Monitor *monitor = part.requirements->asMonitor();
  if (!monitor) {
    bisect(objective, part, score, runs, steps);
    return steps;
  }
  std::vector<Walk> walks = objective.walksOf(part, runs);
  for (auto [test, walk] : llvm::enumerate(walks)) {
    Monitor::Memory memory = 0;
    for (auto [step, move] : llvm::enumerate(walk)) {
      llvm::SmallVector<uint32_t> met;
      memory = monitor->observe(memory, move, met);
      noteMet(score.metBy[test], llvm::ArrayRef(met), step, steps[test]);
    }
  }
  return steps;
}

} // namespace ambit
