#include "Emit/Diagrams/Folding.h"

#include <fmt/format.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

constexpr const char *BundlesNote = "Transitions between the same states share an arrow.";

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

/// Of the panel that has most.
size_t countBundles(const Model &model, const Folding &folding) {
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> pairs;
  std::vector<size_t> counts(folding.panels.size());
  for (const Transition &transition : model.transitions)
    for (StateId target : transition.targets)
      if (BoxId from = folding.boxOf[transition.source], to = folding.boxOf[target]; from != to)
        counts[folding.boxes[from].panel] += pairs.insert({from.index, to.index}).second;
  return *llvm::max_element(counts);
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
  for (Folding::Box &box : folding.boxes)
    box.bundles = true;
  return folding;
}

/// The boxes whose children are drawn elsewhere. Nothing if some panel stays too large.
std::optional<IdVector<BoxId, bool>> closedBoxes(const Model &model, const Folding &folding,
                                                 DiagramLimits limits) {
  // Side by side, more regions than this make a strip that no screen holds.
  constexpr size_t MaxRegionsInline = 2, SmallSize = 12;
  size_t comfortable = limits.boxes * 2 / 3;
  IdVector<BoxId, bool> isClosed(folding.boxes.size());
  IdVector<BoxId, size_t> sizes(folding.boxes.size());
  for (BoxId id(folding.boxes.size()); id.index-- > 0;) {
    std::vector<BoxId> children = folding.boxes[id].children;
    size_t size = 1;
    for (BoxId child : children)
      size += sizes[child];
    if (model[folding.boxes[id].state].kind == StateKind::Parallel &&
        size > (children.size() > MaxRegionsInline ? SmallSize / 2 : comfortable)) {
      isClosed[id] = true;
      size = 1;
    }
    llvm::stable_sort(children, [&](BoxId a, BoxId b) { return sizes[a] > sizes[b]; });
    // Once one large child goes, all do, so that the panel is an outline.
    bool isCrowded = size > comfortable && children.size() > 1;
    for (BoxId child : children)
      if (isCrowded && sizes[child] > (size > comfortable ? 2 : SmallSize)) {
        isClosed[child] = true;
        size -= sizes[child] - 1;
      }
    if (size > limits.boxes + 1)
      return std::nullopt;
    sizes[id] = size;
  }
  return isClosed;
}

} // namespace

Folding fold(const Model &model, DiagramLimits limits) {
  for (size_t maxBoxes = std::min(limits.boxes, model.states.size()); maxBoxes > 1; maxBoxes /= 2) {
    Folding folding = foldByNesting(model, maxBoxes);
    bool isWhole =
        llvm::none_of(folding.boxes, [](const Folding::Box &box) { return box.hiddenStates; });
    bool bundles = !isWhole || model.transitions.size() > limits.arrows / 2;
    for (Folding::Box &box : folding.boxes)
      box.bundles = bundles;
    if (bundles)
      folding.note =
          isWhole ? BundlesNote : "Some states are drawn without the states inside them.";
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

std::optional<Folding> splitIntoPanels(const Model &model, DiagramLimits limits) {
  // Graphviz takes a few seconds for this many full panels.
  constexpr size_t MaxFullPanels = 20;
  if (model.states.size() > MaxFullPanels * limits.boxes ||
      model.transitions.size() > 2 * MaxFullPanels * limits.arrows)
    return std::nullopt;
  Folding folding = foldByNesting(model, SIZE_MAX);
  std::optional<IdVector<BoxId, bool>> isClosed = closedBoxes(model, folding, limits);
  if (!isClosed)
    return std::nullopt;
  auto addPanel = [&](BoxId frame) {
    folding.panels.push_back(frame);
    return folding.panels.size() - 1;
  };
  for (BoxId id : folding.boxes.ids()) {
    const Folding::Box &box = folding.boxes[id];
    bool hasRegions = model[box.state].kind == StateKind::Parallel;
    size_t inside = (*isClosed)[id] && !hasRegions ? addPanel(id) : box.panel;
    for (BoxId child : box.children)
      folding.boxes[child].panel = (*isClosed)[id] && hasRegions ? addPanel(child) : inside;
  }
  if (folding.panels.size() == 1 || countBundles(model, folding) > limits.arrows)
    return std::nullopt;

  std::vector<size_t> transitions(folding.panels.size());
  for (const Transition &transition : model.transitions)
    ++transitions[folding.boxes[folding.boxOf[transition.source]].panel];
  for (Folding::Box &box : folding.boxes) {
    box.bundles = transitions[box.panel] > limits.arrows / 2;
    folding.note = box.bundles ? BundlesNote : folding.note;
  }
  return folding;
}

} // namespace ambit
