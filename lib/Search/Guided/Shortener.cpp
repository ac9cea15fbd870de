#include "Search/Guided/Shortener.h"

#include "Search/Guided/StepSampler.h"

#include <cmath>
#include <deque>

namespace ambit {
namespace {

/// For all the runs together: this much for each of their steps, but no more than the most.
constexpr Work WorkPerStep = 30'000, MostWork = secondsOfWork(0.5);
/// The search may have used up the time, and its runs are worth a little more.
constexpr double GraceSeconds = 1;
constexpr unsigned MaxPasses = 3;
constexpr size_t MaxHosts = 8;

class Shortener {
public:
  Shortener(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted, double resetCost,
            const Budget &budget)
      : system(system), goals(goals), wanted(wanted), resetCost(resetCost), budget(budget),
        sampler(system, /*seed=*/1), meetings(wanted.size()) {}

  std::optional<std::vector<Run>> shorten(llvm::ArrayRef<Run> runs) {
    for (const Run &run : runs)
      add(run);
    Work allowance = std::min(WorkPerStep * totalLength(runs), MostWork);
    for (unsigned pass = 0; pass < MaxPasses; ++pass) {
      size_t before = size();
      llvm::stable_sort(tests, [](auto &a, auto &b) { return a.size() < b.size(); });
      std::erase_if(tests, [&](const Test &test) { return canDrop(test); });
      workLimit = work() + (allowance - std::min(work(), allowance)) / 3;
      moveEnds();
      for (auto [position, test] : llvm::enumerate(tests)) {
        Work left = allowance - std::min(work(), allowance);
        workLimit = work() + left * 2 / (tests.size() - position + 2);
        dropKinds(test);
        dropSteps(test);
      }
      workLimit = allowance;
      for (size_t at = 0; at < tests.size() && !mustStop(); ++at)
        detachLastStep(at);
      if (size() == before)
        break;
    }
    return confirm();
  }

  Work work() const { return sampler.work() + ownWork; }

private:
  struct Step {
    Facts facts;
    PackedConfig target;
    Goals::Memory memory;
    llvm::SmallVector<uint32_t, 2> met;
  };
  /// The first step starts the model.
  using Test = std::vector<Step>;

  /// Counts goals anew, and takes that back unless it is committed.
  class Recount {
  public:
    explicit Recount(std::vector<uint32_t> &meetings) : meetings(meetings) {}
    Recount(const Recount &) = delete;
    ~Recount() {
      for (auto [goal, change] : changes)
        meetings[goal] -= change;
    }

    void add(const Step &step) { count(step, 1); }
    /// False if that loses a goal.
    bool remove(const Step &step) {
      count(step, -1);
      return llvm::all_of(step.met, [&](uint32_t goal) { return meetings[goal] != 0; });
    }
    bool remove(llvm::ArrayRef<Step> steps) {
      return llvm::all_of(steps, [&](const Step &step) { return remove(step); });
    }
    bool removeIfSpare(const Step &step) {
      return llvm::all_of(step.met, [&](uint32_t goal) { return meetings[goal] > 1; }) &&
             remove(step);
    }
    void commit() { changes.clear(); }

  private:
    void count(const Step &step, int change) {
      for (uint32_t goal : step.met) {
        meetings[goal] += change;
        changes.emplace_back(goal, change);
      }
    }

    std::vector<uint32_t> &meetings;
    std::vector<std::pair<uint32_t, int>> changes;
  };

  bool mustStop() const { return work() >= workLimit || budget.exhausted(); }
  size_t size() const {
    size_t steps = 0;
    for (const Test &test : tests)
      steps += test.size();
    return steps;
  }

  std::optional<Step> observe(const Step *last, Facts facts, Config target) {
    Step step{facts, PackedConfig(target, target + system.words())};
    std::optional<Goals::Memory> memory = goals.observe(
        last ? last->memory : 0, last ? last->target.data() : nullptr, facts, target, step.met);
    if (!memory)
      return std::nullopt;
    step.memory = *memory;
    llvm::erase_if(step.met, [&](uint32_t goal) { return !wanted[goal]; });
    return step;
  }

  void add(const Run &run) {
    Test &test = tests.emplace_back();
    for (size_t at = 0; at < run.size(); ++at) {
      add(test.emplace_back(
          *observe(at == 0 ? nullptr : &test.back(), run.facts(at), run.target(at))));
    }
  }

  void add(const Step &step) {
    for (uint32_t goal : step.met)
      ++meetings[goal];
  }

  bool canDrop(const Test &test) {
    Recount recount(meetings);
    if (!recount.remove(test))
      return false;
    recount.commit();
    return true;
  }

  /// Takes the steps of `script` after `from` instead, and leaves out those that cannot be taken.
  /// Absent if that loses a goal.
  std::optional<Test> playOn(const Step &from, llvm::ArrayRef<Step> script, Recount &recount,
                             bool hasGaps = false) {
    Test played;
    for (const Step &original : script) {
      ownWork += 8;
      const Step &last = played.empty() ? from : played.back();
      std::optional<StepSampler::Step> taken = sampler.reenact(last.target.data(), original.facts);
      std::optional<Step> step =
          taken ? observe(&last, sampler.facts(taken->label), taken->target) : std::nullopt;
      if (step)
        recount.add(played.emplace_back(std::move(*step)));
      if (!recount.remove(original) || mustStop())
        return std::nullopt;
      // From the same place on, the rest is as it was.
      if (!hasGaps && !played.empty() && played.back().target == original.target &&
          played.back().memory == original.memory) {
        played.insert(played.end(), &original + 1, script.end());
        ownWork += played.size() / 2;
        break;
      }
    }
    if (!goals.mayEnd(played.empty() ? from.memory : played.back().memory))
      return std::nullopt;
    return played;
  }

  static void replaceEnd(Test &test, size_t first, Test end, Recount &recount) {
    recount.commit();
    test.resize(first);
    std::ranges::move(end, std::back_inserter(test));
  }

  bool tryDropping(Test &test, size_t first, size_t count) {
    Recount recount(meetings);
    llvm::ArrayRef<Step> steps = test;
    ownWork += 1 + count / 4;
    std::optional<Test> rest =
        recount.remove(steps.slice(first, count))
            ? playOn(test[first - 1], steps.drop_front(first + count), recount)
            : std::nullopt;
    if (rest)
      replaceEnd(test, first, std::move(*rest), recount);
    return rest.has_value();
  }

  void dropSteps(Test &test) {
    constexpr size_t ShortRange = 4;
    for (size_t count = test.size() - 1; count > 0; count = count > 2 * ShortRange ? count / 2
                                                            : count > ShortRange   ? ShortRange
                                                                                   : count - 1) {
      size_t stride = count > ShortRange ? count / 2 : 1;
      // From the end, where a change has least to take again.
      for (size_t end = test.size(); end > count && !mustStop();)
        end = std::min(end - (tryDropping(test, end - count, count) ? count : stride), test.size());
    }
  }

  /// Tries doing without all the steps that fire the same transitions, but for those that alone
  /// meet a goal. That takes the test again once, where dropping each would take it again each
  /// time.
  void dropKinds(Test &test) {
    constexpr size_t FewSteps = 2;
    auto kindOf = [](const Step &step) {
      auto fired = factsOf(step.facts, FactKind::Fired);
      return FactList(fired.begin(), fired.end());
    };
    std::map<FactList, size_t> counts;
    for (const Step &step : llvm::drop_begin(test))
      ++counts[kindOf(step)];
    for (const auto &[kind, count] : counts) {
      if (count <= FewSteps || mustStop())
        continue;
      Recount recount(meetings);
      Test script;
      ownWork += 4 * test.size();
      for (const Step &step : llvm::drop_begin(test))
        if (kindOf(step) != kind || !recount.removeIfSpare(step))
          script.push_back(step);
      if (script.size() + 1 == test.size())
        continue;
      if (std::optional<Test> rest = playOn(test.front(), script, recount, /*hasGaps=*/true))
        replaceEnd(test, 1, std::move(*rest), recount);
    }
  }

  /// How many of the first steps meet nothing that the suite would miss.
  size_t spareSteps(llvm::ArrayRef<Step> test) {
    Recount recount(meetings);
    return llvm::find_if(test, [&](const Step &step) { return !recount.remove(step); }) -
           test.begin();
  }

  /// Plays the steps of `guest` from `resumed` on at the end of `host`, in place of all its steps
  /// from `first` on, if that takes fewer than `most`.
  bool tryMoving(Test &guest, size_t first, size_t resumed, Test &host, double most) {
    Recount recount(meetings);
    llvm::ArrayRef<Step> steps = guest;
    recount.remove(steps.slice(first, resumed - first));
    std::optional<Test> rest = playOn(host.back(), steps.drop_front(resumed), recount);
    if (!rest || rest->size() >= most ||
        host.size() - 1 + rest->size() > goals.maxLength().value_or(UINT64_MAX))
      return false;
    replaceEnd(host, host.size(), std::move(*rest), recount);
    guest.resize(first);
    return true;
  }

  /// Moves the steps from `first` on to the end of another test, or to a new one. It tries ever
  /// more of the `spare` steps that lead them, since the host may already be where those lead.
  void moveEnd(Test &guest, size_t first, size_t spare) {
    // A test that moves whole has no step for its start, and saves a reset.
    double saved = guest.size() - first + (first == 0 ? resetCost - 1 : 0);
    size_t longestLead = spare - 1;
    for (size_t lead = 0;; lead = std::min(2 * lead + 1, longestLead)) {
      size_t hosts = 0;
      for (Test &host : llvm::reverse(tests))
        if (&host != &guest && !host.empty() && !system.isFinal(host.back().target.data()) &&
            ++hosts <= MaxHosts && !mustStop() &&
            tryMoving(guest, first, first + spare - lead, host, saved))
          return;
      if (Test fresh = {guest.front()};
          first != 0 && lead + resetCost < spare &&
          tryMoving(guest, first, first + spare - lead, fresh, saved - resetCost)) {
        add(fresh.front());
        tests.push_back(std::move(fresh));
        return;
      }
      if (lead == longestLead || mustStop())
        return;
    }
  }

  /// Splits each test where a stretch of spare steps begins, and joins it to others.
  void moveEnds() {
    // The tests that this adds get their turn too.
    for (size_t at = 0; at < tests.size() && !mustStop(); ++at) {
      Test &test = tests[at];
      for (size_t first = 0; first < test.size() && !mustStop(); ++first) {
        size_t spare = spareSteps(llvm::ArrayRef(test).drop_front(first));
        if (spare != 0 && (first == 0 || (spare > 1 && goals.mayEnd(test[first - 1].memory))))
          moveEnd(test, first, spare);
        first += spare;
      }
    }
    std::erase_if(tests, [](const Test &test) { return test.empty(); });
  }

  /// A last step that needs exact values may be all that keeps many earlier steps in its test.
  void detachLastStep(size_t at) {
    size_t last = tests[at].size() - 1;
    if (last <= 1 + resetCost || !goals.mayEnd(tests[at][last - 1].memory))
      return;
    Test whole = tests[at], fresh = {whole.front()};
    std::vector<uint32_t> counted = meetings;
    ownWork += whole.size() + meetings.size() / 16;
    if (!tryMoving(tests[at], last, last, fresh, HUGE_VAL))
      return;
    add(fresh.front());
    dropSteps(tests[at]);
    if (tests[at].size() + 1 + resetCost < whole.size()) {
      tests.push_back(std::move(fresh));
    } else {
      tests[at] = std::move(whole);
      meetings = std::move(counted);
    }
  }

  std::optional<std::vector<Run>> confirm() {
    std::vector<Run> runs;
    for (const Test &test : tests) {
      Run &run = runs.emplace_back(system.words());
      run.add(test.front().facts, test.front().target.data());
      for (const Step &step : llvm::drop_begin(test)) {
        std::optional<LabelId> label =
            confirmStep(system, run.end(), step.facts, step.target.data());
        if (!label)
          return std::nullopt;
        run.add(system.labels()[*label], step.target.data());
      }
    }
    return runs;
  }

  TransitionSystem &system;
  Goals &goals;
  const llvm::BitVector &wanted;
  double resetCost;
  const Budget &budget;
  StepSampler sampler;
  std::deque<Test> tests;
  /// How many steps meet each goal.
  std::vector<uint32_t> meetings;
  Work ownWork = 0, workLimit = 0;
};

} // namespace

std::vector<Run> shorten(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted,
                         std::vector<Run> runs, double resetCost, const Budget &budget,
                         Work &work) {
  Limits limits = budget.limits();
  limits.seconds = std::max(budget.secondsLeft(), std::min(limits.seconds, GraceSeconds));
  Budget extended(limits);
  Shortener shortener(system, goals, wanted, resetCost, extended);
  std::optional<std::vector<Run>> shorter = shortener.shorten(runs);
  work += shortener.work();
  return shorter ? std::move(*shorter) : std::move(runs);
}

} // namespace ambit
