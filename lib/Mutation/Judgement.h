// Gives each mutant its verdict.
#pragma once

#include "Mutation/Arena.h"
#include "Mutation/Catalogue.h"

namespace ambit {

struct Judgement {
  Fate fate = Fate::Undecided;
  /// It has been looked at to the end, even if only to find it undecided.
  bool isFinal = false;
  /// The tests of a given suite that kill it, and whether one does in every run.
  std::vector<uint32_t> killedBy;
  bool isCertain = false;
  /// A shortest test that kills it, as `simulate --inputs` takes it, and its number of steps.
  std::optional<std::string> witness;
  uint32_t witnessLength = 0;
};

/// Judges those that are not final, each by itself, so that the result is the same for any `jobs`.
/// With a `suite`, what it does not kill but could is Alive. `progress` gets the number done.
void judgeMutants(const Model &model, llvm::ArrayRef<const Mutant *> mutants,
                  const std::vector<Trial> *suite, const JudgeOptions &options, unsigned jobs,
                  llvm::MutableArrayRef<Judgement> judgements,
                  llvm::function_ref<void(size_t)> progress);

/// Marks each killed mutant that dies whenever some other does. Of equals, the first is left.
std::vector<bool> findSubsumed(llvm::ArrayRef<Judgement> judgements);

} // namespace ambit
