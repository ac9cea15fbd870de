#include "Search/Guided/Shortener.h"

#include "Search/Guided/RunEditor.h"

#include <cmath>

namespace ambit {
namespace {

/// For all the runs together: this much for each of their steps, but no more than the most.
constexpr Work WorkPerStep = 30'000, MostWork = secondsOfWork(0.5);
constexpr unsigned MaxPasses = 3;
constexpr size_t MaxHosts = 8, FewStepsOn = 4;

class Shortener : public RunEditor {
public:
  Shortener(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted, double resetCost,
            const Budget &budget)
      : RunEditor(system, goals, wanted, budget), resetCost(resetCost) {}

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
      for (size_t at = 0; at < tests.size() && !mustStop(); ++at) {
        // What the approach was for may lie a few steps on.
        for (size_t further = 0; further < FewStepsOn; ++further)
          detachEnd(at, afterLongestApproach(tests[at]) + further);
        detachEnd(at, tests[at].size() - 1);
      }
      if (size() == before)
        break;
    }
    return confirm();
  }

private:
  size_t size() const {
    size_t steps = 0;
    for (const Test &test : tests)
      steps += test.size();
    return steps;
  }

  bool canDrop(const Test &test) {
    Recount recount(meetings);
    if (!recount.remove(test))
      return false;
    recount.commit();
    return true;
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
        if (&host != &guest && !host.empty() &&
            !system.inspector().isFinal(host.back().target.data()) && ++hosts <= MaxHosts &&
            !mustStop() && tryMoving(guest, first, first + spare - lead, host, saved))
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

  /// The position after the step that has the most spare ones before it.
  size_t afterLongestApproach(llvm::ArrayRef<Step> test) {
    std::pair<size_t, size_t> longest(0, test.size());
    for (size_t first = 1; first < test.size();) {
      size_t spare = spareSteps(test.drop_front(first));
      first += spare + 1;
      longest = std::max(longest, {spare, first});
    }
    return longest.second;
  }

  /// An end that needs exact values may be all that keeps many earlier steps in its test.
  void detachEnd(size_t at, size_t first) {
    if (first >= tests[at].size() || first <= 1 + resetCost ||
        !goals.mayEnd(tests[at][first - 1].memory))
      return;
    Test whole = tests[at], fresh = {whole.front()};
    std::vector<uint32_t> counted = meetings;
    ownWork += whole.size() + meetings.size() / 16;
    if (!tryMoving(tests[at], first, first, fresh, HUGE_VAL))
      return;
    add(fresh.front());
    dropSteps(tests[at]);
    if (tests[at].size() + fresh.size() - 1 + resetCost < whole.size()) {
      tests.push_back(std::move(fresh));
    } else {
      tests[at] = std::move(whole);
      meetings = std::move(counted);
    }
  }

  double resetCost;
};

} // namespace

std::vector<Run> shorten(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted,
                         std::vector<Run> runs, double resetCost, const Budget &budget,
                         Work &work) {
  Shortener shortener(system, goals, wanted, resetCost, budget);
  std::optional<std::vector<Run>> shorter = shortener.shorten(runs);
  work += shortener.work();
  return shorter ? std::move(*shorter) : std::move(runs);
}

} // namespace ambit
