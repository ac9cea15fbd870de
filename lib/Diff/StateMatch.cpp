#include "Diff/StateMatch.h"

#include "IR/Printer.h"

#include <map>
#include <set>

namespace ambit {
namespace {

/// What a state does, in words that do not have its name.
using StateTraits = std::set<std::string>;

IdVector<StateId, StateTraits> traitsOfStates(const Model &model) {
  IdVector<StateId, StateTraits> traits(model.states.size());
  Printer printer(model);
  for (TransitionId id : model.transitions.ids()) {
    std::string label = printer.label(id);
    for (StateId source : model[id].sources())
      traits[source].insert("out " + label);
    for (const EventPatterns &patterns : model[id].trigger)
      traits[model[id].source].insert("on " + printer.text(patterns.front().event));
    for (StateId target : model[id].targets)
      traits[target].insert("in " + label);
  }
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    for (StateId initial : state.initial)
      traits[initial].insert("initial");
    for (StateId child : state.children)
      traits[id].insert("child " + model[child].name);
    for (StmtId stmt : llvm::concat<const StmtId>(state.entry, state.exit))
      traits[id].insert("does " + printer.text(stmt));
  }
  return traits;
}

class StateMatcher {
public:
  StateMatcher(const Model &older, const Model &newer)
      : match{StateMap(older.states.size()), StateMap(newer.states.size())}, older(older),
        newer(newer), oldTraits(traitsOfStates(older)), newTraits(traitsOfStates(newer)) {
    pair(RootState, RootState);
    pairUniqueNames();
    // Each pair that is made is looked into in its turn.
    for (size_t next = 0; next < paired.size(); ++next) // NOLINT(modernize-loop-convert)
      pairChildren(paired[next]);
  }

  StateMatch match;

private:
  void pair(StateId old, StateId now) {
    match.newOfOld[old] = now;
    match.oldOfNew[now] = old;
    paired.push_back(old);
  }

  /// Such a state is the same wherever it has moved.
  void pairUniqueNames() {
    std::map<std::string_view, std::array<std::vector<StateId>, 2>> named;
    for (auto [side, model] : llvm::enumerate(std::array{&older, &newer}))
      for (StateId id : model->states.ids())
        if (id != RootState)
          named[(*model)[id].name][side].push_back(id);
    for (const auto &[olds, news] : llvm::make_second_range(named))
      if (olds.size() == 1 && news.size() == 1)
        pair(olds.front(), news.front());
  }

  void pairChildren(StateId parent) {
    std::vector<StateId> olds = older[parent].children;
    std::vector<StateId> news = newer[match.newOfOld[parent]].children;
    auto dropPaired = [&] {
      std::erase_if(olds, [&](StateId id) { return match.newOfOld[id]; });
      std::erase_if(news, [&](StateId id) { return match.oldOfNew[id]; });
    };
    auto pairBy = [&](auto keyOf) {
      dropPaired();
      std::multimap<decltype(keyOf(older, oldTraits, parent)), StateId> waiting;
      for (StateId id : news)
        waiting.emplace(keyOf(newer, newTraits, id), id);
      for (StateId id : olds) {
        auto key = keyOf(older, oldTraits, id);
        if (auto first = waiting.lower_bound(key); first != waiting.end() && first->first == key)
          pair(id, waiting.extract(first).mapped());
      }
    };
    pairBy([](const Model &model, const auto &, StateId id) { return model[id].name; });
    pairBy([](const Model &model, const auto &traits, StateId id) {
      return std::pair(model[id].kind, traits[id]);
    });
    dropPaired();
    // A name also shows in other labels, as in `in(S)`, and a renamed state may have been edited.
    for (auto [old, now] : llvm::zip(olds, news))
      if (olds.size() == news.size() && areSimilar(old, now))
        pair(old, now);
  }

  bool areSimilar(StateId old, StateId now) const {
    size_t shared = llvm::count_if(
        oldTraits[old], [&](const std::string &trait) { return newTraits[now].contains(trait); });
    return older[old].kind == newer[now].kind &&
           older[old].children.size() == newer[now].children.size() &&
           (!older[old].children.empty() ||
            2 * shared >= std::max(oldTraits[old].size(), newTraits[now].size()));
  }

  const Model &older, &newer;
  IdVector<StateId, StateTraits> oldTraits, newTraits;
  std::vector<StateId> paired;
};

} // namespace

StateMatch matchStates(const Model &older, const Model &newer) {
  return StateMatcher(older, newer).match;
}

} // namespace ambit
