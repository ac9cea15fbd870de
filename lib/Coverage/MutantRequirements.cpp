#include "Coverage/MutantRequirements.h"

#include "Mutation/Product.h"

namespace ambit {

void MutantRequirements::list(llvm::function_ref<bool(uint64_t)> wanted,
                              llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const {
  for (auto [index, mutant] : llvm::enumerate(mutants))
    if (wanted(index) && !visit(index, {mutant.id, mutant.location}))
      return;
}

std::vector<std::vector<uint64_t>> MutantRequirements::metBy(llvm::ArrayRef<Walk> walks) {
  JudgeOptions options{system.options(), seesStatesByDefault(system.model())};
  std::vector<Trial> trials;
  for (const Walk &walk : walks) {
    Run run(system.words());
    for (const Move &move : walk)
      run.add(move.facts, move.target);
    trials.push_back(observationsOf(system, run, options.seesStates));
  }
  std::vector<std::vector<uint64_t>> met(trials.size());
  std::optional<ProductContext> context;
  for (auto [index, mutant] : llvm::enumerate(mutants)) {
    if (!context || context->isWorn())
      context.emplace(system.model(), options);
    Product product(*context, mutant);
    for (auto [trial, own] : llvm::zip(trials, met))
      if (product.play(trial, /*asPlanned=*/true).fate == Fate::Killed)
        own.push_back(index);
  }
  return met;
}

} // namespace ambit
