// What the searches for all mutants of a model share: whether it can be listed, and runs to start
// from. Both follow from the model alone, so no verdict depends on which other mutants are judged.
#pragma once

#include "Mutation/ProductContext.h"

namespace ambit {

class Seeds {
public:
  /// Both must outlive it. Each answer is worked out when it is first asked for, on one thread.
  Seeds(const Model &model, const JudgeOptions &options) : model(model), options(options) {}

  enum class Listing {
    Quick,
    Slow,
    /// It has values or outcomes that listing leaves out.
    Hopeless
  };
  Listing listing();

  /// Runs that try each guard in each way that guided search finds.
  llvm::ArrayRef<Trial> tours();
  /// For a caller who has such runs already.
  void setTours(std::vector<Trial> given) { foundTours = std::move(given); }
  /// Runs that each end where a stored number is at one of its bounds.
  llvm::ArrayRef<Trial> extremes();

  const Model &model;
  const JudgeOptions &options;

private:
  std::optional<Listing> foundListing;
  std::optional<std::vector<Trial>> foundTours, foundExtremes;
};

} // namespace ambit
