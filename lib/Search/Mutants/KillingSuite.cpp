#include "Search/Mutants/KillingSuite.h"

#include "Search/Mutants/KillFinder.h"

#include <numeric>

namespace ambit {
namespace {

/// Of the latest tests, so many may be extended.
constexpr size_t MaxOpenTests = 24;
constexpr Work FirstSearchWork = secondsOfWork(0.008), ExtensionWork = secondsOfWork(0.02);
constexpr Work DuelWork = 1500;
/// In each pass over the survivors, a search may take so many times as long as in the last.
constexpr Work PassGrowth = 4, MaxPasses = 3;

class SuiteGrower {
public:
  SuiteGrower(Seeds &seeds, const KillingOptions &options, TransitionSystem &system,
              std::vector<Run> &runs)
      : seeds(seeds), options(options), system(system), runs(runs),
        finder(seeds.model, seeds.options), isListed(seeds.listing() == Seeds::Listing::Quick) {
    std::ranges::move(trialsOf(system, runs, seeds.options.seesStates), std::back_inserter(trials));
  }

  /// Makes sure that some test kills the mutant, and says if one does. `killer` may be empty.
  bool kill(const Mutant &mutant, const Trial &killer, Work allowance, uint64_t maxSteps) {
    Duel duel(finder.arenaForNextDuel(), mutant);
    bool isKilled = meetsTests(duel) || (isListed && addListed(duel, maxSteps)) ||
                    (mayGuide(duel) && addGuided(duel, killer, allowance));
    duelWork += DuelWork + duel.work();
    return isKilled;
  }
  /// Whether the mutant that `kill` last failed on may yet be killed with more work.
  bool mayBeKillable() const { return !isHopeless; }
  Work work() const { return duelWork + finder.work(); }

  void addRuns() {
    for (const Trial &trial : llvm::drop_begin(trials, runs.size()))
      runs.push_back(runOf(system, trial, seeds.options.seesStates));
  }

private:
  /// A test of its own that has gone as planned on the present mutant.
  struct OpenTest {
    Trial *trial;
    Duel::Pair end;
  };

  bool mayGuide(Duel &duel) const { return !isHopeless && !duel.original().sensitivity.listens; }
  uint64_t roomAfter(const Trial &trial) const { return options.maxLength - (trial.size() - 1); }

  bool meetsTests(Duel &duel) {
    open.clear();
    isHopeless = false;
    for (auto [position, trial] : llvm::enumerate(trials)) {
      Duel::Outcome outcome = duel.play(trial, /*asPlanned=*/true);
      if (outcome.fate == Fate::Killed)
        return true;
      if (outcome.end && options.extendsTests && position >= runs.size() &&
          position + MaxOpenTests >= trials.size() && roomAfter(trial) != 0)
        open.push_back({&trial, *outcome.end});
    }
    return false;
  }

  bool addTest(Trial trial) {
    if (trial.size() - 1 > options.maxLength)
      return false;
    extend(trials.emplace_back(), std::move(trial));
    return true;
  }

  bool addListed(Duel &duel, uint64_t maxSteps) {
    Duel::Search fresh = duel.search({}, UINT64_MAX, maxSteps);
    isHopeless = fresh.fate != Fate::Undecided;
    if (fresh.fate != Fate::Killed || fresh.trial.size() - 1 > options.maxLength)
      return false;
    if (!open.empty() && open.back().trial == &trials.back()) {
      double affordable =
          std::min<double>(fresh.trial.size() - 1 + options.resetCost, roomAfter(trials.back()));
      if (Duel::Search more = duel.search(open.back().end, affordable, maxSteps);
          more.fate == Fate::Killed) {
        extend(trials.back(), std::move(more.trial));
        return true;
      }
    }
    return addTest(std::move(fresh.trial));
  }

  bool addGuided(Duel &duel, const Trial &known, Work allowance) {
    std::optional<Duel::Script> killer =
        known.empty() ? std::nullopt : duel.follow({}, duel.scriptOf(known));
    if (!killer) {
      std::vector<const Trial *> all;
      llvm::append_range(all, llvm::make_pointer_range(trials));
      llvm::append_range(all, llvm::make_pointer_range(seeds.extremes()));
      killer = finder.findAlong(duel, all, allowance, /*seed=*/allowance);
    }
    if (!killer)
      return false;

    std::vector<Duel::Origin> ends;
    for (auto [trial, end] : open)
      ends.push_back({end, trial->back().stimulus});
    auto affordable = static_cast<uint64_t>(killer->size() - 1 + options.resetCost);
    // A long test is worth a long search for a way round it.
    std::optional<KillFinder::Extension> more =
        finder.findFrom(duel, ends, *killer, affordable, ExtensionWork * (1 + affordable / 32));
    if (!more || more->script.size() > roomAfter(*open[more->end].trial))
      return addTest(duel.trialOf(*killer));
    extend(*open[more->end].trial, duel.trialOf(more->script));
    return true;
  }

  Seeds &seeds;
  const KillingOptions &options;
  TransitionSystem &system;
  std::vector<Run> &runs;
  KillFinder finder;
  bool isListed;
  /// Those of `runs`, which stay as they are, and then its own.
  std::deque<Trial> trials;
  std::vector<OpenTest> open;
  bool isHopeless = false;
  Work duelWork = 0;
};

} // namespace

std::vector<size_t> addKillingRuns(Seeds &seeds, llvm::ArrayRef<const Mutant *> mutants,
                                   llvm::ArrayRef<Judgement> judgements,
                                   const KillingOptions &options, TransitionSystem &system,
                                   std::vector<Run> &runs) {
  // The hardest first: their tests kill many of the others on the way.
  std::vector<size_t> order(mutants.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t at) {
    return judgements[at].fate != Fate::Killed && judgements[at].fate != Fate::Alive;
  });
  llvm::stable_sort(order, [&](size_t a, size_t b) {
    return judgements[a].witnessLength > judgements[b].witnessLength;
  });

  // A verdict that was read from a file has lost its test, which a long search finds again.
  constexpr Work PatientWork = secondsOfWork(0.5);
  SuiteGrower grower(seeds, options, system, runs);
  std::vector<size_t> missed;
  for (size_t at : order)
    if (seeds.options.system.budget->exhausted() ||
        !grower.kill(*mutants[at], judgements[at].killer, PatientWork, UINT64_MAX))
      missed.push_back(at);
  grower.addRuns();
  llvm::sort(missed);
  return missed;
}

void addRunsToKillSome(Seeds &seeds, llvm::ArrayRef<const Mutant *> mutants, Work allowance,
                       const KillingOptions &options, TransitionSystem &system,
                       std::vector<Run> &runs) {
  constexpr Work WorkOfListedStep = 100;
  SuiteGrower grower(seeds, options, system, runs);
  std::vector<const Mutant *> survivors = mutants;
  Work each = FirstSearchWork;
  for (unsigned pass = 0; pass < MaxPasses; ++pass, each *= PassGrowth)
    for (const Mutant *mutant : std::exchange(survivors, {}))
      if (grower.work() < allowance && !seeds.options.system.budget->exhausted() &&
          !grower.kill(*mutant, {}, each, each / WorkOfListedStep) && grower.mayBeKillable())
        survivors.push_back(mutant);
  grower.addRuns();
}

} // namespace ambit
