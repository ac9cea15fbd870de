#include "Optimize/Cover/Problem.h"

#include <llvm/ADT/IntEqClasses.h>

namespace ambit::cover {

bool Problem::feasible() const {
  return llvm::none_of(holders.ids(), [&](uint32_t element) { return holders[element].empty(); });
}

Indices Problem::inParent(llvm::ArrayRef<uint32_t> chosen) const {
  Indices result;
  for (uint32_t set : chosen)
    result.push_back(parentSet[set]);
  return result;
}

Problem Problem::restricted(const llvm::BitVector &keptSets,
                            const llvm::BitVector &keptElements) const {
  return subproblem(sets, costs, keptSets, keptElements);
}

Problem Problem::restricted(const llvm::BitVector &keptSets) const {
  return restricted(keptSets, llvm::BitVector(elements(), true));
}

Problem Problem::without(llvm::ArrayRef<uint32_t> chosen) const {
  llvm::BitVector open(elements(), true);
  for (uint32_t set : chosen)
    for (uint32_t element : sets[set])
      open.reset(element);
  return restricted(llvm::BitVector(sets.size(), true), open);
}

void Problem::shrinkTo(Problem smaller) {
  smaller.parentSet = inParent(smaller.parentSet);
  for (uint32_t &element : smaller.parentElement)
    element = parentElement[element];
  *this = std::move(smaller);
}

Problem subproblem(const IndexLists &sets, llvm::ArrayRef<Cost> costs,
                   const llvm::BitVector &keptSets, const llvm::BitVector &keptElements) {
  Problem result;
  Indices renamed(sets.bound());
  for (uint32_t element : keptElements.set_bits()) {
    renamed[element] = result.parentElement.size();
    result.parentElement.push_back(element);
  }
  result.sets.raiseBound(result.parentElement.size());
  Indices members;
  for (uint32_t set : keptSets.set_bits()) {
    members.clear();
    for (uint32_t element : sets[set])
      if (keptElements[element])
        members.push_back(renamed[element]);
    if (members.empty())
      continue;
    result.sets.add(members);
    result.costs.push_back(costs[set]);
    result.parentSet.push_back(set);
  }
  result.holders = result.sets.transposed();
  return result;
}

std::vector<Problem> components(Problem problem) {
  llvm::IntEqClasses partOf(problem.elements());
  for (uint32_t set : problem.sets.ids())
    for (uint32_t element : problem.sets[set])
      partOf.join(element, problem.sets[set].front());
  partOf.compress();

  std::vector<Problem> parts(partOf.getNumClasses());
  if (parts.size() == 1) {
    parts.front() = std::move(problem);
    return parts;
  }
  Indices renamed;
  for (uint32_t element : problem.holders.ids()) {
    Indices &elements = parts[partOf[element]].parentElement;
    renamed.push_back(elements.size());
    elements.push_back(problem.parentElement[element]);
  }
  Indices members;
  for (uint32_t set : problem.sets.ids()) {
    members.clear();
    for (uint32_t element : problem.sets[set])
      members.push_back(renamed[element]);
    Problem &part = parts[partOf[problem.sets[set].front()]];
    part.sets.add(members);
    part.costs.push_back(problem.costs[set]);
    part.parentSet.push_back(problem.parentSet[set]);
  }
  for (Problem &part : parts)
    part.holders = part.sets.transposed();
  return parts;
}

void dropRedundant(const IndexLists &sets, llvm::ArrayRef<Cost> costs, Indices &cover) {
  Indices times(sets.bound());
  for (uint32_t set : cover)
    for (uint32_t element : sets[set])
      ++times[element];
  llvm::sort(cover, [&](uint32_t a, uint32_t b) {
    return std::pair(costs[a], a) > std::pair(costs[b], b);
  });
  Indices needed;
  for (uint32_t set : cover) {
    if (llvm::any_of(sets[set], [&](uint32_t element) { return times[element] == 1; })) {
      needed.push_back(set);
      continue;
    }
    for (uint32_t element : sets[set])
      --times[element];
  }
  cover = std::move(needed);
}

Cost packingBound(const IndexLists &holders, std::vector<Cost> costs) {
  Cost bound = 0;
  for (uint32_t element : holders.shortestFirst()) {
    llvm::ArrayRef<uint32_t> sets = holders[element];
    if (sets.empty() || llvm::any_of(sets, [&](uint32_t set) { return costs[set] == 0; }))
      continue;
    Cost price = INT64_MAX;
    for (uint32_t set : sets)
      price = std::min(price, costs[set]);
    for (uint32_t set : sets)
      costs[set] -= price;
    bound += price;
  }
  return bound;
}

} // namespace ambit::cover
