#include "Coverage/Criteria/Succession.h"

#include "Support/SortUnique.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

/// The outermost state that the transition enters.
StateId enteredRoot(const Model &model, const Transition &transition) {
  StateId root = transition.targets.front();
  for (StateId above = model[root].parent; above != RootState; above = model[above].parent) {
    bool holdsSource = isInside(model, transition.source, above);
    bool holdsAll = llvm::all_of(transition.targets,
                                 [&](StateId each) { return isInside(model, each, above); });
    if (holdsSource && holdsAll && model[above].kind != StateKind::Parallel)
      break;
    root = above;
  }
  return root;
}

/// Whether a basic state lies in a region beside the one that the transition changes.
bool staysActive(const Model &model, StateId state, const Transition &transition) {
  StateId changed = transition.targets.empty() ? transition.source : enteredRoot(model, transition);
  for (StateId above = model[state].parent; above; above = model[above].parent)
    if (isInside(model, changed, above))
      return model[above].kind == StateKind::Parallel;
  return false;
}

} // namespace

Succession::Succession(const Model &model) : model(model) {
  IdVector<StateId, std::vector<TransitionId>> outgoing(model.states.size());
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    std::vector<StateId> &landings = landingsOf.emplace_back();
    for (StateId source : transition.sources()) {
      outgoing[source].push_back(id);
      if (transition.targets.empty())
        addLandings(source, {}, true, landings);
    }
    if (!transition.targets.empty())
      addLandings(enteredRoot(model, transition), transition.targets, false, landings);
  }
  addLandings(RootState, {}, false, landingsOf.emplace_back());

  std::map<std::vector<StateId>, uint32_t> groups;
  for (const std::vector<StateId> &basic : landingsOf) {
    auto [group, isNew] = groups.try_emplace(basic, groups.size());
    groupOf.push_back(group->second);
    if (!isNew)
      continue;
    std::set<StateId> sources;
    for (StateId state : basic)
      for (; state && sources.insert(state).second; state = model[state].parent)
        continue;
    std::vector<TransitionId> &next = followersOf.emplace_back();
    for (StateId source : sources)
      llvm::append_range(next, outgoing[source]);
    sortUnique(next);
  }
}

void Succession::addLandings(StateId id, llvm::ArrayRef<StateId> targets, bool anyChild,
                             std::vector<StateId> &basic) const {
  const State &state = model[id];
  if (state.isOutside)
    return;
  if (state.isHistory())
    return addLandings(state.parent, {}, true, basic);
  if (state.isBasic())
    return basic.push_back(id);
  auto leadsTo = [&](StateId child, llvm::ArrayRef<StateId> goals) {
    return llvm::any_of(
        goals, [&](StateId goal) { return goal == child || isInside(model, goal, child); });
  };
  if (llvm::none_of(targets, [&](StateId target) { return isInside(model, target, id); }))
    targets = state.initial;
  anyChild |= llvm::any_of(
      targets, [&](StateId each) { return model[each].isHistory() && model[each].parent == id; });
  for (StateId child : state.children)
    if (!model[child].isHistory() &&
        (anyChild || state.kind == StateKind::Parallel || leadsTo(child, targets)))
      addLandings(child, targets, anyChild, basic);
}

std::string Succession::describe(const Printer &printer, Incoming incoming) const {
  return incoming == start() ? "the start" : printer.describe(TransitionId(incoming));
}

std::vector<Succession::Incoming> Succession::latestOfAll(Monitor::Memory memory) const {
  std::vector<Incoming> all;
  for (const auto &latest : memories[memory])
    llvm::append_range(all, latest);
  return all;
}

Monitor::Memory
Succession::track(Monitor::Memory memory, const Move &move,
                  llvm::function_ref<void(size_t, llvm::ArrayRef<Incoming>)> visit) {
  // The work grows with the square of the regions that fire at once, and half a step is of no use.
  constexpr size_t ManyFacts = 4000;
  std::optional<Phase> following;
  if (move.facts.size() > ManyFacts)
    following.emplace(Phase::Kind::Preparing, "following the regions of one step");

  ByActor<llvm::SmallVector<Incoming, 2>> all(memories[memory]);
  if (move.isStart)
    *all = {start()};
  for (auto [at, fact] : llvm::enumerate(move.facts)) {
    if (all.follow(fact))
      *all = {start()};
    llvm::SmallVector<Incoming, 2> &latest = *all;
    visit(at, latest);
    if (fact.kind != FactKind::Fired)
      continue;
    llvm::erase_if(latest, [&, id = fact.transition()](Incoming earlier) {
      return llvm::binary_search(followers(earlier), id) ||
             llvm::none_of(landings(earlier),
                           [&](StateId state) { return staysActive(model, state, model[id]); });
    });
    if (!llvm::is_contained(latest, fact.id))
      latest.insert(llvm::upper_bound(latest, fact.id), fact.id);
  }
  return memories.intern(all.values());
}

} // namespace ambit
