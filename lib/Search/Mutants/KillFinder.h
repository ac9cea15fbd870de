// Finds tests that kill one mutant after another, without listing the model. It serves one thread.
#pragma once

#include "Search/Mutants/PairSearch.h"

namespace ambit {

class KillFinder {
public:
  /// Both must outlive it.
  KillFinder(const Model &model, const JudgeOptions &options) : model(model), options(options) {}

  /// The last product must be over.
  ProductContext &nextContext();

  struct Find {
    /// Kills the mutant after a reset, and is yet to be shortened.
    Product::Script script;
    /// Its first so many moves are those of this trial.
    const Trial *trial;
    size_t sharedTurns;
  };
  /// Follows the trials, and then searches from places along them. They must stay where they are,
  /// and may only grow.
  std::optional<Find> findAlong(Product &product, llvm::ArrayRef<const Trial *> trials,
                                Work allowance, uint64_t seed);
  /// For a trial that has changed in another way.
  void forget(const Trial &trial);

  struct Extension {
    size_t end;
    Product::Script script;
  };
  /// The shortest way that it finds to kill the mutant from one of `ends`, in up to `maxTurns`. It
  /// tries the last moves of `killer` first.
  std::optional<Extension> findFrom(Product &product, llvm::ArrayRef<Product::Origin> ends,
                                    const Product::Script &killer, uint64_t maxTurns,
                                    Work allowance);

  /// Beside that of the products.
  Work work() const { return ownWork; }

private:
  /// A pair that a trial comes to.
  struct Place {
    Product::Pair pair;
    const Trial *trial;
    size_t turns;
  };

  /// Which states are active, and where each stored number lies in its range.
  llvm::ArrayRef<uint64_t> traitsOf(Product &product, KnowledgeId knowledge);
  /// Appends those that have a trait which none before them has, and a few from all over the list.
  void choose(Product &product, llvm::ArrayRef<Place> places, uint64_t seed,
              std::vector<Place> &chosen);
  const Product::Script &scriptOf(Product &product, const Trial &trial);
  std::optional<PairSearch::Kill> search(Product &product, const PairSearch::Task &task);

  const Model &model;
  const JudgeOptions &options;
  std::optional<ProductContext> context;
  std::optional<PairSearch::Tools> tools;
  std::unordered_map<const Trial *, Product::Script> scripts;
  std::unordered_map<KnowledgeId, std::vector<uint64_t>> traits;
  ScalarReader reader;
  Work ownWork = 0;
};

} // namespace ambit
