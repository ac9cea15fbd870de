// Changes runs without losing a goal. The steps that follow a change are taken again, with other
// values where they need them.
#pragma once

#include "Search/Goals.h"
#include "Search/Guided/StepSampler.h"

#include <deque>

namespace ambit {

class RunEditor {
public:
  Work work() const { return sampler.work() + ownWork; }

protected:
  /// It may go on a little after the budget is spent, since a search's runs are worth that.
  RunEditor(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted,
            const Budget &budget);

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
  /// Absent if the run can then no longer realise the purpose.
  std::optional<Step> observe(const Step *last, Facts facts, Config target);
  void add(const Run &run);
  void add(const Step &step);
  /// Takes the steps of `script` after `from` instead, and leaves out those that cannot be taken.
  /// Absent if that loses a goal.
  std::optional<Test> playOn(const Step &from, llvm::ArrayRef<Step> script, Recount &recount,
                             bool hasGaps = false);
  static void replaceEnd(Test &test, size_t first, Test end, Recount &recount);
  /// The tests as runs of `system`, if it takes each of their steps.
  std::optional<std::vector<Run>> confirm();

  TransitionSystem &system;
  Goals &goals;
  const llvm::BitVector &wanted;
  const Budget budget;
  StepSampler sampler;
  std::deque<Test> tests;
  /// How many steps meet each goal.
  std::vector<uint32_t> meetings;
  Work ownWork = 0, workLimit = 0;
};

} // namespace ambit
