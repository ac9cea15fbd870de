// Finds the inputs that the active states of a statechart take, without walking its tree.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

class InputIndex {
public:
  /// A state takes `input`, and `handler` is the caller's number for how.
  struct Entry {
    EventId input;
    uint32_t handler;
  };
  /// Stands for the handler of an input that several active states take.
  static constexpr uint32_t Contested = ~0U;

  InputIndex(const ChartPlan &plan, const IdVector<StateId, std::vector<Entry>> &byState,
             size_t eventCount);

  /// Visits each input that an active state takes, in declaration order.
  template <typename Visit>
  void forEach(Config config, Visit visit) {
    collect(config, branches.front());
    for (size_t word = 0; word < offered.size(); ++word)
      for (Word bits = std::exchange(offered[word], 0); bits != 0; bits &= bits - 1) {
        EventId input(word * WordBits + std::countr_zero(bits));
        visit(Entry{input, handlers[input.index]});
      }
  }

private:
  /// A selector, which picks `branches[firstBranch + code]`.
  struct Fork {
    BitSpan selector;
    uint32_t firstBranch;
  };
  /// States that are only active together: one that a selector picks, and the regions in it.
  struct Branch {
    llvm::SmallVector<Entry, 2> entries;
    llvm::SmallVector<Fork, 0> forks;
  };

  void collect(Config config, const Branch &branch);

  std::vector<Branch> branches;
  /// The inputs of the configuration in hand.
  std::vector<Word> offered;
  std::vector<uint32_t> handlers;
};

} // namespace ambit
