#include "Mutation/KillingSuite.h"

#include "Mutation/Duel.h"

#include <numeric>

namespace ambit {
namespace {

/// A sensor keeps its value until it is set again, and a mutant may read it.
void extend(Trial &trial, Trial more) {
  for (Observation &observation : more) {
    if (!trial.empty())
      observation.stimulus = withSensors(observation.stimulus, trial.back().stimulus);
    trial.push_back(std::move(observation));
  }
}

} // namespace

KillingSuite findKillingSuite(Arena &arena, llvm::ArrayRef<const Mutant *> mutants,
                              llvm::ArrayRef<Judgement> judgements, llvm::ArrayRef<Trial> given,
                              const KillingOptions &options, const Budget &budget) {
  // The hardest first: their tests kill many of the others on the way.
  std::vector<size_t> order(mutants.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t at) {
    return judgements[at].fate != Fate::Killed && judgements[at].fate != Fate::Alive;
  });
  llvm::stable_sort(order, [&](size_t a, size_t b) {
    return judgements[a].witnessLength > judgements[b].witnessLength;
  });

  KillingSuite suite;
  for (size_t at : order) {
    if (budget.exhausted()) {
      suite.missed.push_back(at);
      continue;
    }
    Duel duel(arena, mutants[at]->change);
    Duel::Outcome last;
    auto kills = [&](const Trial &trial) {
      return (last = duel.play(trial, /*asPlanned=*/true)).fate == Fate::Killed;
    };
    if (llvm::any_of(given, kills) || llvm::any_of(suite.trials, kills))
      continue;
    Duel::Search fresh = duel.search({});
    if (fresh.fate != Fate::Killed || fresh.trial.size() - 1 > options.maxLength) {
      suite.missed.push_back(at);
      continue;
    }
    bool startsTest = true;
    if (options.extendsTests && !suite.trials.empty() && last.end) {
      const Trial &open = suite.trials.back();
      double affordable = std::min<double>(fresh.trial.size() - 1 + options.resetCost,
                                           options.maxLength - (open.size() - 1));
      if (Duel::Search more = duel.search(*last.end, static_cast<uint64_t>(affordable));
          more.fate == Fate::Killed) {
        fresh = std::move(more);
        startsTest = false;
      }
    }
    if (startsTest)
      suite.trials.emplace_back();
    extend(suite.trials.back(), std::move(fresh.trial));
  }
  llvm::sort(suite.missed);
  return suite;
}

} // namespace ambit
