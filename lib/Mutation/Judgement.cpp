#include "Mutation/Judgement.h"

#include "Mutation/Duel.h"
#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>
#include <thread>

namespace ambit {
namespace {

/// After this much work an arena is made anew, since what strays add to it is never used again.
constexpr uint64_t MaxArenaSteps = 4'000'000;

Judgement judgeOne(const Model &model, Duel &duel, const std::vector<Trial> *suite) {
  Judgement result{.fate = Fate::Alive};
  for (uint32_t test = 0; suite && test < suite->size(); ++test) {
    Duel::Outcome outcome = duel.play((*suite)[test], /*asPlanned=*/false);
    result.fate = std::max(result.fate, outcome.fate);
    result.isCertain |= outcome.isCertain;
    if (outcome.fate == Fate::Killed)
      result.killedBy.push_back(test);
  }
  if (result.fate != Fate::Alive)
    return result;
  auto [fate, trial] = duel.search({});
  if (fate == Fate::Undecided && duel.provesEquivalent())
    fate = Fate::Equivalent;
  result.fate = suite && fate == Fate::Killed ? Fate::Alive : fate;
  if (fate != Fate::Killed)
    return result;
  result.isCertain = !suite && duel.play(trial, /*asPlanned=*/false, /*isLasting=*/false).isCertain;
  result.witness = llvm::join(
      llvm::map_range(llvm::drop_begin(trial),
                      [&](const Observation &each) { return stimulusText(model, each.stimulus); }),
      " ");
  result.witnessLength = trial.size() - 1;
  return result;
}

} // namespace

void judgeMutants(const Model &model, llvm::ArrayRef<const Mutant *> mutants,
                  const std::vector<Trial> *suite, const JudgeOptions &given, unsigned jobs,
                  llvm::MutableArrayRef<Judgement> judgements,
                  llvm::function_ref<void(size_t)> progress) {
  JudgeOptions options = given;
  options.system.store.reset();
  const Budget &budget = *options.system.budget;
  std::atomic<size_t> next = 0;
  auto work = [&](bool reports) {
    std::optional<Arena> arena;
    uint64_t steps = 0;
    for (size_t at = next++; at < mutants.size() && !budget.exhausted(); at = next++) {
      if (judgements[at].isFinal)
        continue;
      if (!arena || steps > MaxArenaSteps) {
        arena.emplace(model, options);
        steps = 0;
      }
      Duel duel(*arena, mutants[at]->change);
      Judgement result = judgeOne(model, duel, suite);
      steps += duel.stepsTaken();
      // A search that was stopped may have passed over a shorter test.
      result.isFinal = !budget.exhausted();
      if (result.isFinal)
        judgements[at] = std::move(result);
      if (reports)
        progress(at);
    }
  };
  std::vector<std::jthread> threads;
  for (unsigned job = 1; job < std::min<size_t>(jobs, mutants.size()); ++job)
    threads.emplace_back(work, false);
  work(true);
}

std::vector<bool> findSubsumed(llvm::ArrayRef<Judgement> judgements) {
  std::vector<size_t> order(judgements.size());
  std::iota(order.begin(), order.end(), 0);
  llvm::stable_sort(order, [&](size_t a, size_t b) {
    return judgements[a].killedBy.size() < judgements[b].killedBy.size();
  });
  std::vector<bool> isSubsumed(judgements.size());
  // The minimal sets so far, by their first test.
  std::map<uint32_t, std::vector<const std::vector<uint32_t> *>> minimal;
  for (size_t at : order) {
    const std::vector<uint32_t> &tests = judgements[at].killedBy;
    isSubsumed[at] = llvm::any_of(tests, [&](uint32_t first) {
      return llvm::any_of(minimal[first],
                          [&](auto *other) { return std::ranges::includes(tests, *other); });
    });
    if (!tests.empty() && !isSubsumed[at])
      minimal[tests.front()].push_back(&tests);
  }
  return isSubsumed;
}

} // namespace ambit
