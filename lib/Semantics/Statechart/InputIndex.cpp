#include "Semantics/Statechart/InputIndex.h"

namespace ambit {

InputIndex::InputIndex(const ChartPlan &plan, const IdVector<StateId, std::vector<Entry>> &byState,
                       size_t eventCount)
    : offered(wordsFor(eventCount)), handlers(eventCount) {
  // The first state of each branch. A selector's code 0 picks none.
  std::vector<StateId> heads{RootState};
  auto add = [&](auto &self, StateId id, Branch &branch) -> void {
    const StatePlan &state = plan[id];
    llvm::append_range(branch.entries, byState[id]);
    if (state.selector.size == 0) {
      for (StateId region : state.children)
        self(self, region, branch);
      return;
    }
    branch.forks.push_back({state.selector, static_cast<uint32_t>(heads.size())});
    heads.emplace_back();
    llvm::append_range(heads, state.children);
  };
  while (branches.size() < heads.size()) {
    StateId head = heads[branches.size()];
    Branch &branch = branches.emplace_back();
    if (head)
      add(add, head, branch);
  }
}

void InputIndex::collect(Config config, const Branch &branch) {
  auto note = [words = offered.data(), handlers = handlers.data()](const Branch &active) {
    for (auto [input, handler] : active.entries) {
      Word &bits = words[input.index / WordBits];
      Word bit = Word{1} << input.index % WordBits;
      handlers[input.index] = bits & bit ? Contested : handler;
      bits |= bit;
    }
  };
  note(branch);
  for (auto [selector, firstBranch] : branch.forks) {
    const Branch &picked =
        branches[firstBranch + readBits(config, selector.address, selector.size)];
    // Most are basic states, which are not worth a call.
    if (picked.forks.empty())
      note(picked);
    else
      collect(config, picked);
  }
}

} // namespace ambit
