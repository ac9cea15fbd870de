// Reductions that keep an optimal cover. On real coverage they leave little or nothing to search.
#include "Optimize/BitRows.h"
#include "Optimize/Cover/Problem.h"

namespace ambit::cover {
namespace {

/// Finds the lists that contain a given one.
class Supersets {
public:
  Supersets(const IndexLists &lists, const IndexLists &holders) : lists(lists), holders(holders) {
    if (BitRows::suits(lists))
      bits.emplace(lists);
  }

  /// A superset must hold the list's rarest index.
  llvm::ArrayRef<uint32_t> candidates(uint32_t list) const {
    return holders[*llvm::min_element(lists[list], [&](uint32_t a, uint32_t b) {
      return holders[a].size() < holders[b].size();
    })];
  }

  bool contains(uint32_t whole, uint32_t part) const {
    llvm::ArrayRef<uint32_t> large = lists[whole];
    llvm::ArrayRef<uint32_t> small = lists[part];
    if (large.size() < small.size())
      return false;
    return bits ? BitRows::isSubset((*bits)[part], (*bits)[whole])
                : std::includes(large.begin(), large.end(), small.begin(), small.end());
  }

private:
  const IndexLists &lists;
  const IndexLists &holders;
  std::optional<BitRows> bits;
};

/// The elements that are covered for free, since every set that holds some other one holds them.
llvm::BitVector impliedElements(const Problem &problem, llvm::function_ref<bool()> giveUp) {
  Supersets supersets(problem.holders, problem.sets);
  llvm::BitVector implied(problem.elements());
  // The rarest elements imply the most, so after a long run that implies nothing, little is left.
  constexpr uint32_t MaxFruitless = 20'000;
  uint32_t fruitless = 0;
  for (uint32_t element : problem.holders.shortestFirst()) {
    if (implied[element])
      continue;
    if (++fruitless > MaxFruitless || giveUp())
      break;
    for (uint32_t other : supersets.candidates(element))
      if (other != element && !implied[other] && supersets.contains(other, element)) {
        implied.set(other);
        fruitless = 0;
      }
  }
  return implied;
}

/// Takes each set that is free, or alone holds an element.
Kernel takeEssentials(const IndexLists &sets, llvm::ArrayRef<Cost> costs) {
  Indices frequency = sets.frequencies();
  llvm::BitVector open(sets.bound());
  for (auto [element, count] : llvm::enumerate(frequency))
    open[element] = count != 0;
  Kernel kernel;
  llvm::BitVector left(sets.size(), true);
  for (uint32_t set : sets.ids()) {
    auto alone = [&](uint32_t element) { return frequency[element] == 1; };
    if (costs[set] != 0 && llvm::none_of(sets[set], alone))
      continue;
    kernel.taken.push_back(set);
    left.reset(set);
    for (uint32_t element : sets[set])
      open.reset(element);
  }
  kernel.rest = subproblem(sets, costs, left, open);
  return kernel;
}

} // namespace

llvm::BitVector dominatedSets(const IndexLists &sets, const IndexLists &holders,
                              llvm::function_ref<bool(uint32_t, uint32_t)> replaces,
                              llvm::function_ref<bool()> giveUp) {
  Supersets supersets(sets, holders);
  llvm::BitVector dominated(sets.size());
  for (uint32_t set = 0; set < sets.size() && !giveUp(); ++set)
    dominated[set] = llvm::any_of(supersets.candidates(set), [&](uint32_t other) {
      return other != set && !dominated[other] && supersets.contains(other, set) &&
             replaces(other, set);
    });
  return dominated;
}

Kernel kernelOf(const IndexLists &sets, llvm::ArrayRef<Cost> costs, const Budget &budget) {
  double secondsAtStart = budget.secondsLeft();
  Kernel kernel = takeEssentials(sets, costs);
  // A first cover cannot be stopped, and takes a few times as long as that copy did.
  double reserve = 3 * (secondsAtStart - budget.secondsLeft());
  Problem &rest = kernel.rest;
  auto replaces = [&](uint32_t whole, uint32_t part) {
    return rest.costs[whole] <= rest.costs[part] &&
           std::tuple(rest.costs[whole], rest.sets[part].size(), whole) <
               std::tuple(rest.costs[part], rest.sets[whole].size(), part);
  };
  auto giveUp = [&] {
    kernel.isOutOfTime = budget.secondsLeft() < reserve;
    return kernel.isOutOfTime || budget.exhausted();
  };

  // A pass over a large problem that removes next to nothing is not worth another.
  constexpr size_t NegligibleShare = 1000;
  while (rest.elements() != 0 && !giveUp()) {
    size_t before = rest.sets.entries();
    if (llvm::BitVector implied = impliedElements(rest, giveUp); implied.any() && !giveUp())
      rest.shrinkTo(rest.restricted(llvm::BitVector(rest.sets.size(), true), implied.flip()));
    if (llvm::BitVector weak = dominatedSets(rest.sets, rest.holders, replaces, giveUp);
        weak.any() && !giveUp())
      rest.shrinkTo(rest.restricted(weak.flip()));
    if (!giveUp() &&
        llvm::any_of(rest.holders.ids(), [&](uint32_t e) { return rest.holders[e].size() == 1; })) {
      Kernel next = takeEssentials(rest.sets, rest.costs);
      llvm::append_range(kernel.taken, rest.inParent(next.taken));
      rest.shrinkTo(std::move(next.rest));
    }
    if (before - rest.sets.entries() <= before / NegligibleShare)
      break;
  }
  return kernel;
}

} // namespace ambit::cover
