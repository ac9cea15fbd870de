#include "Search/Mutants/KillingSuite.h"

#include "Search/Mutants/KillFinder.h"

#include <numeric>

namespace ambit {
namespace {

/// Of the latest tests, so many may be extended.
constexpr size_t MaxOpenTests = 24;
constexpr uint64_t FewInserted = 3;
constexpr Work ExtensionWork = secondsOfWork(0.02), ProductWork = 1500;
/// Each search for a mutant without a verdict may take longer than the last.
constexpr Work FirstSearchWork = secondsOfWork(0.006), LastSearchWork = secondsOfWork(0.3),
               PatienceGrowth = 4;

class SuiteGrower {
public:
  SuiteGrower(Seeds &seeds, const KillingOptions &options, TransitionSystem &system,
              std::vector<Run> &runs)
      : seeds(seeds), options(options), system(system), runs(runs),
        finder(seeds.model, seeds.options), isListed(seeds.listing() == Seeds::Listing::Quick) {
    std::ranges::move(trialsOf(system, runs, seeds.options.seesStates), std::back_inserter(trials));
  }

  /// From best to worst.
  enum class Result {
    Killed,
    /// The mutant has come to be in another configuration, so more work may well kill it.
    Infected,
    Unmoved,
    Hopeless
  };
  /// Makes sure that some test kills the mutant. `killer` may be empty.
  Result kill(const Mutant &mutant, const Trial &killer, Work allowance, uint64_t maxSteps) {
    Product product(finder.nextContext(), mutant);
    bool isKilled = meetsTests(product) || (isListed && addListed(product, maxSteps)) ||
                    (mayGuide(product) && addGuided(product, killer, allowance));
    productWork += ProductWork + product.work();
    return isKilled                          ? Result::Killed
           : isHopeless || product.isSpent() ? Result::Hopeless
           : product.hasParted()             ? Result::Infected
                                             : Result::Unmoved;
  }
  Work work() const { return productWork + finder.work(); }

  uint64_t turnsAdded() const { return addedTurns; }

  /// The most turns that one mutant is worth.
  uint64_t mostTurns = UINT64_MAX;
  /// Whether a test may change in the middle, though that may save a mutant that it has killed.
  bool mayInsert = false;
  /// Whether the given runs tour the model, so that the seeds need not.
  bool hasTours = false;
  /// Other inputs to send where the mutant's own input restarts a timer.
  std::vector<EventId> companions;

  void addRuns() {
    for (const Trial &trial : llvm::drop_begin(trials, runs.size()))
      runs.push_back(runOf(system, trial, seeds.options.seesStates));
  }

private:
  /// A test of its own that has gone as planned on the present mutant.
  struct OpenTest {
    Trial *trial;
    Product::Pair end;

    Product::Origin origin() const { return {end, trial->back().stimulus}; }
  };

  bool mayGuide(Product &product) const {
    return !isHopeless && !product.original().sensitivity.listens;
  }
  uint64_t roomAfter(const Trial &trial) const { return options.maxLength - (trial.size() - 1); }

  bool meetsTests(Product &product) {
    open.clear();
    isHopeless = false;
    for (auto [position, trial] : llvm::enumerate(trials)) {
      Product::Outcome outcome = product.play(trial, /*asPlanned=*/true);
      if (outcome.fate == Fate::Killed)
        return true;
      if (outcome.end && options.extendsTests && position >= runs.size() &&
          position + MaxOpenTests >= trials.size() && roomAfter(trial) != 0)
        open.push_back({&trial, *outcome.end});
    }
    return false;
  }

  /// Appends turns that kill the mutant to an open test, or else makes them a new one.
  bool add(Product &product, const OpenTest *host, Trial turns) {
    uint64_t room =
        host ? roomAfter(*host->trial) : llvm::SaturatingAdd<uint64_t>(options.maxLength, 1);
    if (turns.size() > std::min(room, mostTurns))
      return false;
    if (!companions.empty())
      addCompanions(product, host ? host->origin() : Product::Origin(), room, turns);
    addedTurns += turns.size();
    extend(host ? *host->trial : trials.emplace_back(), std::move(turns));
    return true;
  }

  /// Inputs that must all leave a timer alone can be sent together, before one look at its
  /// deadline.
  void addCompanions(Product &product, Product::Origin origin, uint64_t room, Trial &turns) {
    Product::Script script = product.scriptOf(turns);
    auto last = llvm::find_if(llvm::reverse(turns), [&](const Observation &turn) {
      return product.mayTriggerChange(turn.stimulus);
    });
    size_t place = last.base() - turns.begin();
    Random random(1);
    StimulusPicker picker(seeds.model, random);
    for (EventId input : companions) {
      Product::Script longer = script;
      FactList stimulus = picker.withArguments(Fact{FactKind::Input, input.index}, 1);
      longer.insert(longer.begin() + place, {product.original().stimuli.intern(stimulus)});
      if (auto killer = longer.size() <= room ? product.follow(origin, longer) : std::nullopt;
          killer && killer->size() == longer.size()) {
        script = std::move(*killer);
        turns = product.trialOf(script);
      }
    }
  }

  bool addListed(Product &product, uint64_t maxSteps) {
    Product::Search fresh = product.search({}, UINT64_MAX, maxSteps);
    isHopeless = fresh.fate != Fate::Undecided;
    if (fresh.fate != Fate::Killed || fresh.trial.size() - 1 > options.maxLength)
      return false;
    if (!open.empty() && open.back().trial == &trials.back()) {
      double affordable =
          std::min<double>(fresh.trial.size() - 1 + options.resetCost, roomAfter(trials.back()));
      if (Product::Search more = product.search(open.back().end, affordable, maxSteps);
          more.fate == Fate::Killed)
        return add(product, &open.back(), std::move(more.trial));
    }
    return add(product, nullptr, std::move(fresh.trial));
  }

  /// Puts turns that lead back to where they began into the middle of a test of its own.
  bool insert(Product &product, const KillFinder::Find &found) {
    auto own = llvm::drop_begin(trials, runs.size());
    auto host = llvm::find_if(own, [&](const Trial &each) { return &each == found.trial; });
    Product::Script lead(found.script.begin(), found.script.begin() + found.sharedTurns);
    Product::Script detour(found.script.begin() + found.sharedTurns, found.script.end());
    if (host == own.end() || lead.empty() ||
        detour.size() > std::min(roomAfter(*host), FewInserted))
      return false;
    KnowledgeId from = BeforeStart;
    product.follow({}, lead, [&](Product::Pair pair) { from = pair.model; });
    const auto &last =
        product.original().respond(detour.back().before, detour.back().stimulus).list;
    if (last.size() != 1 || last.front().next != from)
      return false;
    Trial rest(host->begin() + lead.size(), host->end());
    host->resize(lead.size());
    extend(*host, product.trialOf(detour));
    extend(*host, std::move(rest));
    finder.forget(*host);
    addedTurns += detour.size();
    return true;
  }

  bool addGuided(Product &product, const Trial &known, Work allowance) {
    std::optional<Product::Script> killer =
        known.empty() ? std::nullopt : product.follow({}, product.scriptOf(known));
    if (!killer) {
      std::vector<const Trial *> all;
      llvm::append_range(all, llvm::make_pointer_range(llvm::reverse(trials)));
      llvm::append_range(all, llvm::make_pointer_range(seeds.extremes()));
      if (!hasTours)
        llvm::append_range(all, llvm::make_pointer_range(seeds.tours()));
      std::optional<KillFinder::Find> found =
          finder.findAlong(product, all, allowance, /*seed=*/allowance);
      if (!found || (mayInsert && insert(product, *found)))
        return found.has_value();
      killer = product.shorten({}, std::move(found->script));
    }

    std::vector<Product::Origin> ends;
    llvm::transform(open, std::back_inserter(ends), std::mem_fn(&OpenTest::origin));
    auto affordable = static_cast<uint64_t>(killer->size() - 1 + options.resetCost);
    // A long test is worth a long search for a way round it.
    std::optional<KillFinder::Extension> more =
        finder.findFrom(product, ends, *killer, affordable, ExtensionWork * (1 + affordable / 32));
    isHopeless = true;
    return (more && add(product, &open[more->end], product.trialOf(more->script))) ||
           add(product, nullptr, product.trialOf(*killer));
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
  Work productWork = 0;
  uint64_t addedTurns = 0;
};

/// The inputs by which those of `others` restart the same timer as `mutant` does.
std::vector<EventId> companionsOf(const Mutant &mutant, llvm::ArrayRef<const Mutant *> others) {
  auto restarts = [](const Mutant &each) {
    return each.restartFault && each.restartFault->restartsKept;
  };
  std::vector<EventId> inputs;
  for (const Mutant *other : restarts(mutant) ? others : llvm::ArrayRef<const Mutant *>())
    if (restarts(*other) && other->restartFault->timer == mutant.restartFault->timer)
      inputs.push_back(other->restartFault->input);
  return inputs;
}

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
  std::vector<const Mutant *> ordered;
  llvm::transform(order, std::back_inserter(ordered), [&](size_t at) { return mutants[at]; });
  // Those that have no witness have met a given test already.
  size_t unmet = llvm::count_if(order, [&](size_t at) { return judgements[at].witness; });
  for (auto [position, at] : llvm::enumerate(order)) {
    grower.companions = companionsOf(
        *mutants[at],
        llvm::ArrayRef(ordered).take_front(std::max(unmet, position + 1)).drop_front(position + 1));
    if (seeds.options.system.budget->exhausted() ||
        grower.kill(*mutants[at], judgements[at].killer, PatientWork, UINT64_MAX) !=
            SuiteGrower::Result::Killed)
      missed.push_back(at);
  }
  grower.addRuns();
  llvm::sort(missed);
  return missed;
}

void addRunsToKillSome(Seeds &seeds, llvm::ArrayRef<const Mutant *> mutants, Work allowance,
                       const KillingOptions &options, TransitionSystem &system,
                       std::vector<Run> &runs) {
  constexpr Work WorkOfListedStep = 100;
  constexpr uint64_t ShortKill = 16;
  SuiteGrower grower(seeds, options, system, runs);
  grower.mayInsert = options.extendsTests;
  grower.hasTours = true;
  // By turn, and then by position: how much work the next try on each mutant gets.
  std::map<std::pair<unsigned, size_t>, Work> agenda;
  for (size_t at = 0; at < mutants.size(); ++at)
    agenda[{0, at}] = FirstSearchWork;
  while (!agenda.empty() && grower.work() < allowance &&
         !seeds.options.system.budget->exhausted()) {
    auto [turn, at] = agenda.begin()->first;
    Work each = agenda.extract(agenda.begin()).mapped();
    // In a suite that is long already, only a short way to kill is worth its length.
    grower.mostTurns = std::max(roomInSuite(totalLength(runs) + grower.turnsAdded()), ShortKill);
    SuiteGrower::Result result = grower.kill(*mutants[at], {}, each, each / WorkOfListedStep);
    if (result == SuiteGrower::Result::Infected && each < LastSearchWork)
      agenda[{turn + 1, at}] = each * PatienceGrowth;
    // Most of those that never differ are equivalent.
    if (result == SuiteGrower::Result::Unmoved && each == FirstSearchWork)
      agenda[{turn + 2, at}] = each * PatienceGrowth;
  }
  grower.addRuns();
}

} // namespace ambit
