#include "Search/Mutants/Judgement.h"

#include "Search/Mutants/KillFinder.h"

#include <numeric>
#include <thread>

namespace ambit {
namespace {

/// What is tried on each mutant that is still undecided, in this order. 0 leaves a method out.
struct Round {
  bool lists = false;
  bool followsSeeds = false;
  Work searching = 0;
  Work proving = 0;
};

constexpr Work BriefSearch = secondsOfWork(0.02), LongSearch = secondsOfWork(0.25);
constexpr Work Proof = secondsOfWork(0.5);

std::vector<Round> roundsFor(Seeds::Listing listing, bool isPatient) {
  if (listing == Seeds::Listing::Quick)
    return {{.lists = true, .proving = Proof}, {.followsSeeds = true, .searching = LongSearch}};
  // Most of what outlives a brief search is equivalent.
  std::vector<Round> rounds = {{.followsSeeds = true},
                               {.followsSeeds = true, .searching = BriefSearch},
                               {.proving = Proof},
                               {.followsSeeds = true, .searching = LongSearch}};
  if (isPatient && listing == Seeds::Listing::Slow)
    rounds.push_back({.lists = true});
  return rounds;
}

class MutantJudge {
public:
  MutantJudge(const Model &model, const JudgeOptions &options, const std::vector<Trial> *suite,
              llvm::ArrayRef<const Trial *> seeds)
      : model(model), options(options), suite(suite), seeds(seeds), finder(model, options) {}

  /// The result is final unless a later round may decide more.
  Judgement judge(const Mutant &mutant, const Round &round, bool isFirst) {
    Product product(finder.nextContext(), mutant);
    if (Judgement scored = isFirst ? score(product) : Judgement{Fate::Alive};
        scored.fate != Fate::Alive)
      return scored;
    if (Product::Search listed = round.lists ? product.search({}) : Product::Search();
        listed.fate != Fate::Undecided)
      return listed.fate == Fate::Killed ? killedBy(product, listed.trial)
                                         : Judgement{listed.fate, /*isFinal=*/true};
    if (round.followsSeeds && !product.original().sensitivity.listens) {
      constexpr Work LeastWorkOfStep = 10;
      Work allowance = std::min(round.searching / LeastWorkOfStep, options.maxSteps);
      if (auto found = finder.findAlong(product, seeds, allowance * LeastWorkOfStep, allowance)) {
        Trial trial = product.trialOf(product.shorten({}, std::move(found->script)));
        Judgement result = killedBy(product, trial);
        result.killer = std::move(trial);
        return result;
      }
    }
    if (round.proving != 0 && product.provesEquivalent(round.proving))
      return {Fate::Equivalent, /*isFinal=*/true};
    return {.isFinal = product.isSpent()};
  }

private:
  Judgement score(Product &product) const {
    Judgement result{Fate::Alive, /*isFinal=*/true};
    for (uint32_t test = 0; suite && test < suite->size(); ++test) {
      Product::Outcome outcome = product.play((*suite)[test], /*asPlanned=*/false);
      if (outcome.fate > result.fate ||
          (outcome.fate == result.fate && result.soonest && outcome.turn < result.soonest->second))
        result.soonest = {test, outcome.turn};
      result.fate = std::max(result.fate, outcome.fate);
      result.isCertain |= outcome.isCertain;
      if (outcome.fate == Fate::Killed)
        result.killedBy.push_back(test);
    }
    return result;
  }

  Judgement killedBy(Product &product, const Trial &trial) const {
    return {.fate = suite ? Fate::Alive : Fate::Killed,
            .isFinal = true,
            .isCertain =
                !suite && product.play(trial, /*asPlanned=*/false, /*isLasting=*/false).isCertain,
            .witness = stimuliText(model, trial),
            .witnessLength = static_cast<uint32_t>(trial.size() - 1)};
  }

  const Model &model;
  const JudgeOptions &options;
  const std::vector<Trial> *suite;
  llvm::ArrayRef<const Trial *> seeds;
  KillFinder finder;
};

} // namespace

StopReason judgeMutants(Seeds &seeds, const JudgingTask &task) {
  Limits limits = seeds.options.system.budget->limits();
  limits.seconds = task.shareOfTime * seeds.options.system.budget->secondsLeft();
  Budget budget(limits);
  JudgeOptions options = seeds.options;
  options.system.budget = &budget;

  std::vector<size_t> open(task.mutants.size());
  std::iota(open.begin(), open.end(), 0);
  auto dropFinal = [&] {
    std::erase_if(open, [&](size_t at) { return task.judgements[at].isFinal; });
  };
  dropFinal();
  std::vector<Round> rounds =
      open.empty() ? std::vector<Round>() : roundsFor(seeds.listing(), task.isPatient);
  for (const Round &round : rounds) {
    if (open.empty() || budget.exhausted())
      break;
    std::vector<const Trial *> starts;
    if (round.followsSeeds && !allowsPassiveSteps(seeds.model))
      for (llvm::ArrayRef<Trial> some :
           {task.suite ? llvm::ArrayRef(*task.suite) : llvm::ArrayRef<Trial>(), seeds.tours(),
            seeds.extremes()})
        llvm::append_range(starts, llvm::make_pointer_range(some));

    std::atomic<size_t> next = 0, done = task.mutants.size() - open.size();
    auto work = [&](bool reports) {
      MutantJudge judge(seeds.model, options, task.suite, starts);
      for (size_t at = next++; at < open.size() && !budget.exhausted(); at = next++) {
        Judgement result = judge.judge(*task.mutants[open[at]], round, &round == &rounds.front());
        result.isFinal |= &round == &rounds.back();
        // A search that was stopped may have passed over a shorter test.
        if (!result.isFinal || budget.exhausted())
          continue;
        task.judgements[open[at]] = std::move(result);
        if (size_t count = ++done; reports && task.progress)
          task.progress(count);
      }
    };
    {
      std::vector<std::jthread> threads;
      for (unsigned job = 1; job < std::min<size_t>(limits.threads, open.size()); ++job)
        threads.emplace_back(work, false);
      work(true);
    }
    dropFinal();
  }
  return open.empty() ? StopReason::None : budget.check();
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
