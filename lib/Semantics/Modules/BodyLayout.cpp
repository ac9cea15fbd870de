#include "Semantics/Modules/BodyLayout.h"

#include "Semantics/StepText.h"

namespace ambit {
namespace {

/// `name[1][a]`, `name[1][b]`, and so on.
std::vector<std::string> elementNames(const Model &model, const std::string &name,
                                      llvm::ArrayRef<TypeId> dimensions) {
  if (dimensions.empty())
    return {name};
  std::vector<std::string> names;
  TypeId last = dimensions.back();
  for (const std::string &row : elementNames(model, name, dimensions.drop_back()))
    for (int64_t index = model[last].low; index <= model[last].high; ++index) {
      llvm::ArrayRef<int64_t> scalar(index);
      names.push_back(row + "[" + valueText(model, last, scalar) + "]");
    }
  return names;
}

} // namespace

BodyLayout::BodyLayout(const Model &model, const Layout &layout, BodyId body) {
  for (PointId id : pointsOf(model, body)) {
    firstElements.emplace_back(id, elements.size());
    for (std::string &name : elementNames(model, model[id].name, model[id].dimensions))
      elements.push_back({id, std::move(name),
                          model[id].isCommon ? 0 : static_cast<uint32_t>(elements.size() + 1)});
    if (llvm::is_contained(model[model[body].module].points, id))
      externalElements = elements.size();
  }
  BitAllocator memory;
  for (VariableId id : variablesOf(model, body)) {
    TypeId type = model[id].type;
    BitAllocator within{memory.next};
    variables.emplace_back(id, memory.take(layout.size(type)));
    if (!moduleOfType(model, type))
      continue;
    std::vector<TypeId> dimensions;
    for (; model[type].kind == TypeKind::Array; type = model[type].element)
      dimensions.push_back(model[type].index);
    for (std::string &name : elementNames(model, model[id].name, dimensions))
      childSlots.push_back({id, std::move(name), within.take(layout.size(type))});
  }
  bits = memory.next;
}

uint32_t BodyLayout::elementOf(const Model &model, PointId point,
                               llvm::ArrayRef<int64_t> &indices) const {
  uint32_t offset = 0;
  for (TypeId dimension : model[point].dimensions) {
    offset = offset * model[dimension].size() + (indices.front() - model[dimension].low);
    indices = indices.drop_front();
  }
  return llvm::find_if(firstElements, [&](auto each) { return each.first == point; })->second +
         offset;
}

const QueueEntry *BodyLayout::headOf(const Part &part, uint32_t queue) const {
  for (const QueueEntry &entry : part.queued)
    if (elements[entry.point].queue == queue)
      return &entry;
  return nullptr;
}

void BodyLayout::enqueue(Part &part, QueueEntry entry) const {
  part.queued.insert(llvm::find_if(part.queued,
                                   [&](QueueEntry other) {
                                     return elements[other.point].queue >
                                            elements[entry.point].queue;
                                   }),
                     entry);
}

BodyLayouts layOutBodies(const Model &model, const Layout &layout) {
  BodyLayouts layouts;
  for (BodyId body : model.bodies.ids())
    layouts.add(BodyLayout(model, layout, body));
  return layouts;
}

} // namespace ambit
