#include "IR/Model.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

Model::Model() : strings{""} {
  types.add({.kind = TypeKind::Bool, .high = 1});
  types.add({.kind = TypeKind::Int, .low = INT32_MIN, .high = INT32_MAX});
  types.add({.kind = TypeKind::String});
  states.add({});
}

StateId Model::addState(State state) {
  StateId parent = state.parent;
  StateId id = states.add(std::move(state));
  states[parent].children.push_back(id);
  return id;
}

bool isInside(const Model &model, StateId state, StateId ancestor) {
  do
    state = model[state].parent;
  while (state && state != ancestor);
  return static_cast<bool>(state);
}

bool areOrthogonal(const Model &model, StateId a, StateId b) {
  // A state comes after its parent, so the later of the two cannot be their common ancestor.
  StateId left = a;
  StateId right = b;
  while (left != right) {
    StateId &later = left > right ? left : right;
    later = model[later].parent;
  }
  auto standsForAll = [&](StateId state) {
    return state == left || (model[state].isHistory() && model[state].parent == left);
  };
  return model[left].kind == StateKind::Parallel && !standsForAll(a) && !standsForAll(b);
}

IdVector<StateId, std::string> qualifiedStateNames(const Model &model) {
  IdVector<StateId, std::string> names(model.states.size());
  // Siblings have distinct names.
  bool isFlat = model[RootState].children.size() + 1 == model.states.size();
  // Each state whose name is not yet unique, and the ancestor that would qualify it next.
  std::vector<std::pair<StateId, StateId>> open;
  for (StateId state : model.states.ids()) {
    names[state] = model[state].name;
    if (state != RootState && !isFlat)
      open.emplace_back(state, model[state].parent);
  }
  while (!open.empty()) {
    llvm::StringMap<unsigned> uses;
    for (auto [state, qualifier] : open)
      ++uses[names[state]];
    std::erase_if(open, [&](auto entry) {
      return uses[names[entry.first]] == 1 || entry.second == RootState;
    });
    for (auto &[state, qualifier] : open) {
      names[state] = model[qualifier].name + "." + names[state];
      qualifier = model[qualifier].parent;
    }
  }
  return names;
}

} // namespace ambit
