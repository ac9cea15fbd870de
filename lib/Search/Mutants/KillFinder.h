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

  /// A short script that kills the mutant after a reset: a part of one of the trials, or else what
  /// a search finds from places along them. The trials must stay where they are, and may only grow.
  std::optional<Duel::Script> findAlong(Duel &duel, llvm::ArrayRef<const Trial *> trials,
                                        Work allowance, uint64_t seed);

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
  const Duel::Script &scriptOf(Duel &duel, const Trial &trial);
  std::optional<PairSearch::Kill> search(Duel &duel, const PairSearch::Task &task);

  const Model &model;
  const JudgeOptions &options;
  std::optional<Arena> arena;
  std::optional<PairSearch::Tools> tools;
  std::unordered_map<const Trial *, Duel::Script> scripts;
  Work ownWork = 0;
};

} // namespace ambit
