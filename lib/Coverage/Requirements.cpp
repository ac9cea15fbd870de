#include "Coverage/Requirements.h"

namespace ambit {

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
    llvm::sort(met);
    result.emplace_back(met.begin(), llvm::unique(met));
  }
  return result;
}

} // namespace ambit
