// Finds the inputs that matter in a configuration of a statechart, without walking its tree.
#pragma once

#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {

class InputIndex {
public:
  explicit InputIndex(const ChartRunner &runner);

  /// Makes `config` the one that the other methods speak of.
  void load(Config config) {
    if (branches.front().forks.empty())
      return;
    marks = constantMarks;
    collect(config, branches.front());
  }

  /// Whether an active state has an eventless transition.
  bool hasEventless() const { return has(Eventless); }
  /// Whether one of them may fire, or be reported, in a step that changes nothing else.
  bool hasVolatileEventless() const { return has(VolatileEventless); }

  /// In declaration order.
  template <typename Visit>
  void forEachHeeded(Visit visit) const {
    for (size_t word = 1; word < marks.size(); ++word)
      for (Word bits = marks[word]; bits != 0; bits &= bits - 1)
        visit(EventId((word - 1) * WordBits + std::countr_zero(bits)));
  }
  /// All but the waits. `mayReactToNothing` is one of the two answers above.
  void fill(Stimuli &stimuli, bool mayReactToNothing) const;
  /// Configurations that agree on these words agree on all of the above.
  llvm::ArrayRef<Word> signature() const { return marks; }

private:
  /// What an active state says of its configuration. Those from FirstEvent on are heeded inputs.
  using Mark = uint32_t;
  using MarksByState = IdVector<StateId, std::vector<Mark>>;
  static constexpr Mark Eventless = 0, VolatileEventless = 1, FirstEvent = WordBits;

  /// A selector, which picks `branches[firstBranch + code]`.
  struct Fork {
    BitSpan selector;
    uint32_t firstBranch;
  };
  /// States that are only active together: one that a selector picks, and the regions in it.
  struct Branch {
    llvm::SmallVector<Mark, 2> marks;
    llvm::SmallVector<Fork, 0> forks;
  };

  static MarksByState marksOf(const ChartRunner &runner);
  /// Gives each state the marks that hold whenever it is active. Says if any are left below it.
  static bool hoist(const ChartPlan &plan, StateId state, MarksByState &marks,
                    IdVector<StateId, uint8_t> &variesBelow);

  bool has(Mark mark) const { return marks[mark / WordBits] >> mark % WordBits & 1; }
  void note(const Branch &active) {
    for (Mark mark : active.marks)
      marks[mark / WordBits] |= Word{1} << mark % WordBits;
  }
  void collect(Config config, const Branch &branch);

  std::vector<EventId> allInputs;
  bool takesSets, keepsIgnored;
  std::vector<Branch> branches;
  std::vector<Word> marks, constantMarks;
};

} // namespace ambit
