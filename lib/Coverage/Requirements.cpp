#include "Coverage/Requirements.h"

#include "Support/SortUnique.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

void sortRequirements(std::vector<uint64_t> &numbers, uint64_t bound) {
  constexpr uint64_t BitsPerNumber = 64;
  if (bound > std::min<uint64_t>(numbers.size() * BitsPerNumber, INT32_MAX)) {
    sortUnique(numbers);
    return;
  }
  llvm::BitVector isAmong(bound);
  for (uint64_t number : numbers)
    isAmong.set(number);
  numbers.assign(isAmong.set_bits_begin(), isAmong.set_bits_end());
}

std::vector<Prerequisite> Monitor::prerequisites(uint32_t index) const {
  if (TransitionId transition = focus(index))
    return {{sign::Fires{transition}}};
  return {};
}

void Monitor::addAims(uint32_t index, std::vector<Aim> &aims) const {
  if (TransitionId transition = focus(index))
    aims.push_back({transition});
}

void Monitor::list(llvm::function_ref<bool(uint64_t)> wanted,
                   llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const {
  for (uint32_t index = 0; index < size(); ++index)
    if (wanted(index) && !visit(index, describe(index)))
      return;
}

std::vector<std::vector<uint64_t>> Monitor::metBy(llvm::ArrayRef<Walk> walks) {
  std::vector<std::vector<uint64_t>> result;
  for (const Walk &walk : walks) {
    llvm::SmallVector<uint32_t> met;
    Memory memory = 0;
    for (const Move &move : walk)
      memory = observe(memory, move, met);
    sortRequirements(result.emplace_back(met.begin(), met.end()), size());
  }
  return result;
}

} // namespace ambit
