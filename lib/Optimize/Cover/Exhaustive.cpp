#include "Optimize/BitRows.h"
#include "Optimize/Cover/Searches.h"

namespace ambit::cover {
namespace {

/// Deeper trees are beyond enumeration.
constexpr Cost MaxCoverSize = 12;

class Enumeration {
public:
  Enumeration(const Problem &problem, Cost cutoff, Effort effort, const Budget &budget)
      : problem(problem), budget(budget), sets(problem.sets),
        open(MaxCoverSize + 2, problem.elements()), rarestFirst(problem.holders.shortestFirst()),
        cheapest(*llvm::min_element(problem.costs)), cutoff(cutoff), effort(effort) {
    for (uint32_t element : problem.holders.ids()) {
      open.set(0, element);
      holders.emplace_back(problem.sets.size());
      for (uint32_t set : problem.holders[element])
        holders.back().set(set);
    }
  }

  Proof run() {
    bool complete = extend(firstIndices(problem.sets.size()), 0);
    return {best, complete ? cutoff : 0};
  }

private:
  /// Tries every way to finish `path` from `allowed`. False if it ran out of effort.
  bool extend(llvm::ArrayRef<uint32_t> allowed, Cost cost) {
    size_t depth = path.size();
    uint32_t missing = open.countShared(open[depth], open[depth]);
    if (missing == 0) {
      best = path;
      cutoff = cost;
      return true;
    }
    if (cost + 2 * cheapest >= cutoff) {
      finishWithOne(cost);
      return true;
    }
    effort -= 50 + allowed.size() * (4 + open[depth].size());
    if (effort < 0 || budget.exhausted())
      return false;
    Indices useful = usefulSets(allowed, missing, cost);
    uint32_t element = rarestOpen();
    auto others = std::stable_partition(useful.begin(), useful.end(),
                                        [&](uint32_t set) { return sets.test(set, element); });
    // Each branch leaves out the sets that earlier branches have tried.
    for (size_t at = 0; useful.begin() + at != others; ++at) {
      uint32_t set = useful[at];
      if (cost + problem.costs[set] >= cutoff)
        continue;
      open.assignDifference(depth + 1, open[depth], sets[set]);
      path.push_back(set);
      bool complete = extend(llvm::ArrayRef(useful).drop_front(at + 1), cost + problem.costs[set]);
      path.pop_back();
      if (!complete)
        return false;
    }
    return true;
  }

  uint32_t rarestOpen() const {
    return *llvm::find_if(rarestFirst, [&](uint32_t each) { return open.test(path.size(), each); });
  }

  /// Most nodes are on the last level, where a set must hold every open element.
  void finishWithOne(Cost cost) {
    finishers = holders[rarestOpen()];
    for (uint32_t element : rarestFirst) {
      if (!open.test(path.size(), element))
        continue;
      effort -= 4 + problem.sets.size() / 64;
      finishers &= holders[element];
      if (finishers.none())
        return;
    }
    for (uint32_t set : finishers.set_bits())
      if (cost + problem.costs[set] < cutoff) {
        best = path;
        best->push_back(set);
        cutoff = cost + problem.costs[set];
      }
  }

  /// The sets that could cover all that is missing if the best of the rest joined them.
  Indices usefulSets(llvm::ArrayRef<uint32_t> allowed, uint32_t missing, Cost cost) const {
    Indices gains;
    gains.reserve(allowed.size());
    uint32_t greatest = 0;
    for (uint32_t set : allowed) {
      gains.push_back(open.countShared(sets[set], open[path.size()]));
      greatest = std::max(greatest, gains.back());
    }
    Cost partners = (cutoff - 1 - cost) / cheapest - 1;
    Cost needed = std::max<Cost>(1, missing - partners * greatest);
    Indices useful;
    for (auto [set, gain] : llvm::zip(allowed, gains))
      if (gain >= needed)
        useful.push_back(set);
    return useful;
  }

  const Problem &problem;
  const Budget &budget;
  BitRows sets;
  std::vector<llvm::BitVector> holders;
  llvm::BitVector finishers;
  /// The uncovered elements at each depth.
  BitRows open;
  Indices rarestFirst;
  Cost cheapest;
  Cost cutoff;
  Effort effort;
  Indices path;
  std::optional<Indices> best;
};

} // namespace

Proof searchExhaustively(const Problem &problem, Cost cutoff, Effort effort, const Budget &budget) {
  if ((cutoff - 1) / *llvm::min_element(problem.costs) > MaxCoverSize ||
      !BitRows::suits(problem.sets))
    return {};
  return Enumeration(problem, cutoff, effort, budget).run();
}

} // namespace ambit::cover
