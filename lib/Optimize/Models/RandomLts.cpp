#include "Optimize/Models/RandomLts.h"

#include "IR/LtsBuilder.h"
#include "Support/BreadthFirst.h"
#include "Support/Format.h"
#include "Support/Random.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit {
namespace {

class LtsGrower {
public:
  LtsGrower(uint32_t depth, uint64_t seed) : maxDepth(depth), random(seed), builder(model) {
    model.name = fmt::format("Random{}", seed);
    StateId last = addState({});
    model[RootState].initial = {last};
    for (uint32_t step = 0; step < depth; ++step)
      last = addState(last);
  }

  bool fork() {
    if (shallow.empty())
      return false;
    StateId from = random.pick(shallow);
    addState(from);
    addState(from);
    return true;
  }

  bool join() {
    return tryInRandomOrder(shallow, [&](StateId first) {
      return tryInRandomOrder(shallow, [&](StateId second) {
        if (first == second || arcs.contains({first, second}) || arcs.contains({second, first}))
          return false;
        addState({first, second});
        return true;
      });
    });
  }

  bool loop() {
    return tryInRandomOrder(sources, [&](StateId from) {
      return tryInRandomOrder(ancestorsOf(from), [&](StateId to) {
        bool isNew = !arcs.contains({from, to});
        if (isNew)
          addArc(from, to);
        return isNew;
      });
    });
  }

  Model model;
  uint32_t maxDepth;
  Random random;

private:
  struct Place {
    uint32_t depth = 0;
    std::vector<StateId> parents;
    bool isSource = false;
  };

  bool tryInRandomOrder(std::vector<StateId> states, llvm::function_ref<bool(StateId)> attempt) {
    for (; !states.empty(); states.pop_back()) {
      std::swap(states[random.below(states.size())], states.back());
      if (attempt(states.back()))
        return true;
    }
    return false;
  }

  /// The state itself too.
  std::vector<StateId> ancestorsOf(StateId state) const {
    BreadthFirst<StateId> search;
    for (search.reach(state); std::optional<StateId> next = search.next();)
      search.reachAll(places[*next].parents);
    return {search.filter.seen.begin(), search.filter.seen.end()};
  }

  StateId addState(llvm::ArrayRef<StateId> parents) {
    StateId id = builder.state(std::to_string(model.states.size() - 1), {});
    places.resize(model.states.size());
    places[id].parents = parents;
    for (StateId parent : parents) {
      places[id].depth = std::max(places[id].depth, places[parent].depth + 1);
      addArc(parent, id);
    }
    if (places[id].depth < maxDepth)
      shallow.push_back(id);
    return id;
  }

  void addArc(StateId from, StateId to) {
    arcs.insert({from, to});
    if (!std::exchange(places[from].isSource, true))
      sources.push_back(from);
    EventId label = builder.event(EventKind::Input, fmt::format("t{}", arcs.size()), {});
    builder.transition(from, {LabelStyle::Plain, label}, to, {});
  }

  LtsBuilder builder;
  IdVector<StateId, Place> places;
  /// The states that can have another after them, and those that have one.
  std::vector<StateId> shallow, sources;
  std::set<std::pair<StateId, StateId>> arcs;
};

} // namespace

std::optional<Model> randomLts(const LtsShape &shape, uint64_t seed) {
  LtsGrower grower(shape.depth, seed);
  std::vector<bool (LtsGrower::*)()> additions(shape.loops, &LtsGrower::loop);
  additions.insert(additions.end(), shape.forks, &LtsGrower::fork);
  additions.insert(additions.end(), shape.joins, &LtsGrower::join);
  grower.random.shuffle(additions);
  for (auto add : additions)
    if (!(grower.*add)())
      return std::nullopt;
  std::set<StateId> left;
  for (const Transition &transition : grower.model.transitions)
    left.insert(transition.source);
  for (StateId id : grower.model[RootState].children)
    if (!left.contains(id))
      grower.model[id].kind = StateKind::Final;
  return std::move(grower.model);
}

} // namespace ambit
