#include "Search/Guided/StateDistances.h"

#include <deque>

namespace ambit {

StateDistances::StateDistances(const Model &model) : incoming(2 * model.states.size()) {
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    incoming[whileActive(id)].push_back({onEntry(id), false});
    if (state.parent)
      incoming[whileActive(state.parent)].push_back({whileActive(id), false});
    // A history may restore any of its siblings.
    for (StateId inner : state.isHistory()                   ? model[state.parent].children
                         : state.kind == StateKind::Parallel ? state.children
                                                             : state.initial)
      incoming[onEntry(inner)].push_back({onEntry(id), false});
  }
  for (const Transition &transition : model.transitions)
    for (StateId source : transition.sources())
      addEntries(model, transition, source);
}

void StateDistances::addEntries(const Model &model, const Transition &transition, StateId source) {
  for (StateId target : transition.targets) {
    incoming[onEntry(target)].push_back({whileActive(source), true});
    for (StateId outer = model[target].parent; outer && !isInside(model, source, outer);
         outer = model[outer].parent)
      if (model[outer].kind == StateKind::Parallel)
        incoming[onEntry(outer)].push_back({whileActive(source), true});
  }
}

uint16_t StateDistances::between(llvm::ArrayRef<StateId> active, StateId target) {
  constexpr size_t MaxEntries = 1 << 24;
  if (tables.size() * incoming.size() > MaxEntries && !tables.contains(target))
    tables.clear();
  std::vector<uint16_t> &distances = tables[target];
  if (distances.empty()) {
    distances.assign(incoming.size(), Far);
    distances[whileActive(target)] = 0;
    for (std::deque<uint32_t> open = {whileActive(target)}; !open.empty();) {
      uint32_t to = open.front();
      open.pop_front();
      for (auto [from, isTransition] : incoming[to])
        if (distances[to] + isTransition < distances[from]) {
          distances[from] = distances[to] + isTransition;
          isTransition ? open.push_back(from) : open.push_front(from);
        }
    }
  }
  uint16_t least = Far;
  for (StateId state : active)
    least = std::min(least, distances[whileActive(state)]);
  return least;
}

} // namespace ambit
