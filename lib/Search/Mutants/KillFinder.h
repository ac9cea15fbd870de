// Finds tests that kill one mutant after another, without listing the model. It serves one thread.
#pragma once

#include "Search/Mutants/PairSearch.h"

namespace ambit {

class KillFinder {
public:
  /// Both must outlive it.
  KillFinder(const Model &model, const JudgeOptions &options) : model(model), options(options) {}

  /// The last duel must be over.
  Arena &arenaForNextDuel();

  struct Find {
    /// Kills the mutant after a reset, and is yet to be shortened.
    Duel::Script script;
    /// Its first so many moves are those of this trial.
    const Trial *trial;
    size_t sharedTurns;
  };
  /// Follows the trials, and then searches from places along them. They must stay where they are,
  /// and may only grow.
  std::optional<Find> findAlong(Duel &duel, llvm::ArrayRef<const Trial *> trials, Work allowance,
                                uint64_t seed);
  /// For a trial that has changed in another way.
  void forget(const Trial &trial);

  struct Extension {
    size_t end;
    Duel::Script script;
  };
  /// The shortest way that it finds to kill the mutant from one of `ends`, in up to `maxTurns`. It
  /// tries the last moves of `killer` first.
  std::optional<Extension> findFrom(Duel &duel, llvm::ArrayRef<Duel::Origin> ends,
                                    const Duel::Script &killer, uint64_t maxTurns, Work allowance);

  /// Beside that of the duels.
  Work work() const { return ownWork; }

private:
  /// A pair that a trial comes to.
  struct Place {
    Duel::Pair pair;
    const Trial *trial;
    size_t turns;
  };

  /// Which states are active, and where each stored number lies in its range.
  llvm::ArrayRef<uint64_t> traitsOf(Duel &duel, KnowledgeId knowledge);
  /// Appends those that have a trait which none before them has, and a few from all over the list.
  void choose(Duel &duel, llvm::ArrayRef<Place> places, uint64_t seed, std::vector<Place> &chosen);
  const Duel::Script &scriptOf(Duel &duel, const Trial &trial);
  std::optional<PairSearch::Kill> search(Duel &duel, const PairSearch::Task &task);

  const Model &model;
  const JudgeOptions &options;
  std::optional<Arena> arena;
  std::optional<PairSearch::Tools> tools;
  std::unordered_map<const Trial *, Duel::Script> scripts;
  std::unordered_map<KnowledgeId, std::vector<uint64_t>> traits;
  ScalarReader reader;
  Work ownWork = 0;
};

} // namespace ambit
