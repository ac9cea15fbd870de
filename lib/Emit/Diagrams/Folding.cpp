#include "Emit/Diagrams/Folding.h"

#include <fmt/format.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

BoxId addBox(Folding &folding, Folding::Box box) {
  BoxId parent = box.parent, id = folding.boxes.add(std::move(box));
  if (parent)
    folding.boxes[parent].children.push_back(id);
  return id;
}

/// Opens states, the outer ones first, for as long as their children fit. Modules that only play
/// the tester are left out.
Folding foldByNesting(const Model &model, size_t maxBoxes) {
  Folding folding{.boxOf = IdVector<StateId, BoxId>(model.states.size())};
  folding.boxOf[RootState] = addBox(folding, {model.name, RootState});
  for (BoxId box(0); folding.boxes.contains(box); ++box.index)
    if (const auto &children = model[folding.boxes[box].state].children;
        folding.boxes.size() - 1 + children.size() <= maxBoxes)
      for (StateId child : children)
        if (!model[child].isOutside)
          folding.boxOf[child] = addBox(folding, {model[child].name, child, box});
  for (StateId state : model.states.ids())
    if (!folding.boxOf[state]) {
      folding.boxOf[state] = folding.boxOf[model[state].parent];
      folding.boxes[folding.boxOf[state]].hiddenStates += !model[state].isOutside;
    }
  return folding;
}

size_t countBundles(const Model &model, const Folding &folding) {
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> pairs;
  for (const Transition &transition : model.transitions)
    for (StateId target : transition.targets)
      if (folding.boxOf[transition.source] != folding.boxOf[target])
        pairs.insert({folding.boxOf[transition.source].index, folding.boxOf[target].index});
  return pairs.size();
}

/// The states that the fewest transitions lead to, whatever their guards, then the next, and so on.
std::vector<std::vector<StateId>> layersOf(const Model &model) {
  IdVector<StateId, std::vector<StateId>> targets(model.states.size());
  for (const Transition &transition : model.transitions)
    llvm::append_range(targets[transition.source], transition.targets);
  IdVector<StateId, bool> isSeen(model.states.size());
  std::vector<std::vector<StateId>> layers;
  for (std::vector<StateId> next = {RootState};;) {
    std::vector<StateId> layer;
    for (std::vector<StateId> entering = std::exchange(next, {}); !entering.empty();) {
      StateId id = entering.back();
      entering.pop_back();
      if (!id || isSeen[id])
        continue;
      isSeen[id] = true;
      if (id != RootState)
        layer.push_back(id);
      entering.push_back(model[id].parent);
      llvm::append_range(entering, model[id].kind == StateKind::Parallel ? model[id].children
                                                                         : model[id].initial);
      llvm::append_range(next, targets[id]);
    }
    if (layer.empty())
      return layers;
    layers.push_back(std::move(layer));
  }
}

Folding foldByDistance(const Model &model) {
  constexpr size_t Bands = 5;
  Folding folding{.boxOf = IdVector<StateId, BoxId>(model.states.size()),
                  .bundles = true,
                  .note = "States are grouped by how many transitions they are from the start."};
  BoxId root = folding.boxOf[RootState] = addBox(folding, {model.name, RootState}), band;
  auto put = [&](StateId state) { ++folding.boxes[folding.boxOf[state] = band].hiddenStates; };
  std::vector<std::vector<StateId>> layers = layersOf(model);
  size_t first = 0;
  for (auto [distance, layer] : llvm::enumerate(layers)) {
    if (distance < 2 || folding.boxes[band].hiddenStates * Bands >= model.states.size()) {
      band = addBox(folding, {.parent = root});
      first = distance;
    }
    folding.boxes[band].title = distance == 0 ? "Start"
                                : first == distance
                                    ? fmt::format("Distance {}", distance)
                                    : fmt::format("Distance {}–{}", first, distance);
    llvm::for_each(layer, put);
  }
  band = {};
  for (StateId state : model.states.ids())
    if (!folding.boxOf[state]) {
      band = band ? band : addBox(folding, {.title = "No way there", .parent = root});
      put(state);
    }
  return folding;
}

} // namespace

Folding fold(const Model &model, DiagramLimits limits) {
  for (size_t maxBoxes = std::min(limits.boxes, model.states.size()); maxBoxes > 1; maxBoxes /= 2) {
    Folding folding = foldByNesting(model, maxBoxes);
    bool isWhole =
        llvm::none_of(folding.boxes, [](const Folding::Box &box) { return box.hiddenStates; });
    folding.bundles = !isWhole || model.transitions.size() > limits.arrows / 2;
    if (folding.bundles)
      folding.note = isWhole ? "Transitions between the same states share an arrow."
                             : "Some states are drawn without the states inside them.";
    // One box that hides nearly everything shows nothing.
    if (llvm::any_of(folding.boxes, [&](const Folding::Box &box) {
          return box.hiddenStates * 4 > model.states.size() * 3;
        }))
      break;
    if (countBundles(model, folding) <= limits.arrows)
      return folding;
  }
  return foldByDistance(model);
}

} // namespace ambit
