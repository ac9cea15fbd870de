// What one thread needs to judge one mutant after another.
#pragma once

#include "Mutation/Reference.h"
#include "Mutation/Trial.h"
#include "Semantics/Variants.h"

#include <unordered_map>

namespace ambit {

struct JudgeOptions {
  SystemOptions system;
  bool seesStates = false;
  /// The most steps of the product for one mutant.
  uint64_t maxSteps = 1'000'000;
};

/// Which variables are dead differs from mutant to mutant, and a store serves one thread.
SystemOptions forProducts(SystemOptions options);

class ProductContext {
public:
  ProductContext(const Model &model, JudgeOptions options);

  /// Whether it is time for a new one, since most of what products have added is never used again.
  bool isWorn() const;

  /// For a trial that has been played, and has since changed other than by growing.
  void forget(const Trial &trial) { tracks.erase(&trial); }

private:
  friend class Product;
  /// The one that observes as closely as a comparison with `opponent` needs.
  Reference &reference(const TransitionSystem &opponent);

  /// How the model goes through a trial, for as long as it has one answer to each stimulus.
  struct Track {
    /// What is known before each of those turns, and after the last.
    std::vector<KnowledgeId> before = {BeforeStart};
    /// The turns in which each state is within reach.
    llvm::DenseMap<uint32_t, std::vector<uint32_t>> turns;
  };
  /// The trial must stay where it is, and may only grow.
  const Track &trackOf(const Trial &trial, Reference &own);

  const Model &model;
  JudgeOptions options;
  Model scratch;
  std::unique_ptr<TransitionSystem> system;
  Variants variants;
  std::optional<Reference> references[2];
  std::unordered_map<const Trial *, Track> tracks;
  bool hasUncheckedOutputs;
  uint64_t stepsOfProducts = 0;
};

} // namespace ambit
