#include "Semantics/Statechart/InputIndex.h"

#include "Semantics/Statechart/HeededInputs.h"
#include "Support/SortUnique.h"

namespace ambit {

InputIndex::MarksByState InputIndex::marksOf(const ChartRunner &runner) {
  const Model &model = runner.machine.model;
  IdVector<StateId, std::vector<EventId>> heeded = heededInputsOf(model);
  if (const std::optional<RestartFault> &fault = runner.options.restartFault)
    heeded[model[fault->timer].source].push_back(fault->input);
  llvm::append_range(heeded[RootState], runner.properties.heededInputs());

  MarksByState marks(model.states.size());
  for (StateId state : model.states.ids()) {
    if (!runner.plan[state].reactionsTo(EventId()).empty())
      marks[state].push_back(Eventless);
    if (runner.plan.eventlessReadsOf(state).isVolatile)
      marks[state].push_back(VolatileEventless);
    for (EventId input : heeded[state])
      marks[state].push_back(FirstEvent + input.index);
  }
  return marks;
}

bool InputIndex::hoist(const ChartPlan &plan, StateId state, MarksByState &marks,
                       IdVector<StateId, uint8_t> &variesBelow) {
  const std::vector<StateId> &children = plan[state].children;
  for (StateId child : children)
    variesBelow[state] |= hoist(plan, child, marks, variesBelow);

  std::vector<Mark> &own = marks[state];
  if (plan[state].isParallel) {
    for (StateId region : children)
      llvm::append_range(own, std::exchange(marks[region], {}));
  } else if (!children.empty()) {
    std::vector<Mark> common = marks[children.front()];
    for (StateId child : children)
      std::erase_if(common, [&](Mark mark) { return !llvm::binary_search(marks[child], mark); });
    for (StateId child : children) {
      std::erase_if(marks[child], [&](Mark mark) { return llvm::binary_search(common, mark); });
      variesBelow[state] |= !marks[child].empty();
    }
    llvm::append_range(own, common);
  }
  sortUnique(own);
  return variesBelow[state];
}

InputIndex::InputIndex(const ChartRunner &runner)
    : takesSets(takesInputSets(runner.machine.model)),
      keepsIgnored(runner.options.probes.ignoredInputs),
      marks(wordsFor(FirstEvent + runner.machine.model.events.size())) {
  const Model &model = runner.machine.model;
  for (EventId event : model.events.ids())
    if (model[event].kind == EventKind::Input)
      allInputs.push_back(event);
  MarksByState byState = marksOf(runner);
  IdVector<StateId, uint8_t> variesBelow(model.states.size());
  hoist(runner.plan, RootState, byState, variesBelow);

  // The first state of each branch. A selector's code 0 picks none.
  std::vector<StateId> heads{RootState};
  auto add = [&](auto &self, StateId id, Branch &branch) -> void {
    const StatePlan &state = runner.plan[id];
    llvm::append_range(branch.marks, byState[id]);
    if (!variesBelow[id])
      return;
    if (state.isParallel || state.children.size() == 1) {
      for (StateId child : state.children)
        self(self, child, branch);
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
  note(branches.front());
  constantMarks = marks;
}

void InputIndex::collect(Config config, const Branch &branch) {
  for (auto [selector, firstBranch] : branch.forks) {
    const Branch &picked =
        branches[firstBranch + readBits(config, selector.address, selector.size)];
    note(picked);
    // Most are basic states, which are not worth a call.
    if (!picked.forks.empty())
      collect(config, picked);
  }
}

void InputIndex::fill(Stimuli &stimuli, bool mayReactToNothing) const {
  stimuli.heeded.clear();
  forEachHeeded([&](EventId input) { stimuli.heeded.push_back(input); });
  stimuli.takesSets = takesSets;
  stimuli.takesEmptyStep = mayReactToNothing || (keepsIgnored && allInputs.empty());
  stimuli.inputs = stimuli.takesEmptyStep || keepsIgnored ? allInputs : stimuli.heeded;
}

} // namespace ambit
