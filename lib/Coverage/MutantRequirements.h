// Requirements that no single step shows: a test meets one if it fails a certain faulty model.
#pragma once

#include "Coverage/Requirements.h"
#include "Mutation/Mutant.h"
#include "Mutation/ProductContext.h"

namespace ambit {

class MutantRequirements final : public Requirements {
public:
  /// Each mutant's id is the text of its requirement. Walks are of `system`.
  MutantRequirements(const TransitionSystem &system, std::vector<Mutant> mutants)
      : mutants(std::move(mutants)), system(system) {}

  uint64_t size() const override { return mutants.size(); }
  void list(llvm::function_ref<bool(uint64_t)> wanted,
            llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const override;
  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) override;
  MutantRequirements *asMutants() override { return this; }

  const std::vector<Mutant> mutants;

private:
  const TransitionSystem &system;
};

} // namespace ambit
