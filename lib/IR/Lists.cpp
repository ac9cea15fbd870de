#include "IR/Lists.h"

#include "Support/Format.h"
#include "Support/Text.h"

namespace ambit {
namespace {

ExprId listOfField(const Model &model, const Expr &expr, int64_t field) {
  bool isOfList = expr.kind == ExprKind::Member && expr.value == field &&
                  model[model[expr.operands[0]].type].isList();
  return isOfList ? expr.operands[0] : ExprId();
}

void appendItemPositions(const Model &model, TypeId id, std::optional<ItemPosition> around,
                         std::vector<std::optional<ItemPosition>> &positions) {
  const Type &type = model[id];
  auto first = static_cast<uint32_t>(positions.size());
  if (type.isScalar() || type.isList())
    positions.push_back(around);
  for (uint32_t index = 0; index < type.capacity; ++index)
    appendItemPositions(model, type.element, ItemPosition{first, index}, positions);
  if (type.kind == TypeKind::Array)
    for (uint64_t count = model[type.index].size(); count > 0; --count)
      appendItemPositions(model, type.element, around, positions);
  if (!type.isList())
    for (const Field &field : type.fields)
      appendItemPositions(model, field.type, around, positions);
}

} // namespace

ExprId listOfSize(const Model &model, const Expr &expr) {
  return listOfField(model, expr, SizeField);
}

ExprId listOfItem(const Model &model, const Expr &expr) {
  return expr.kind == ExprKind::Index ? listOfField(model, model[expr.operands[0]], ItemsField)
                                      : ExprId();
}

bool haveSameItems(const Model &model, TypeId a, TypeId b) {
  return model[a].isList() && model[b].isList() &&
         sameType(model, model[a].element, model[b].element);
}

uint64_t maxItemsOf(const Model &model, const Type &type) {
  return type.isList() ? type.capacity : model[type.index].size();
}

std::vector<int64_t> unusedScalars(const Model &model, TypeId id, size_t items) {
  std::vector<TypeId> types;
  for (; items < model[id].capacity; ++items)
    appendScalarTypes(model, model[id].element, types);
  auto initial =
      llvm::map_range(types, [&](TypeId each) { return valuesOf(model, each).initial(); });
  return {initial.begin(), initial.end()};
}

std::string noSuchItem(int64_t index, int64_t size) {
  return fmt::format("index {} is outside a list of {}", index, counted(size, "item"));
}

std::string tooManyItems(int64_t count, int64_t capacity) {
  return fmt::format("{} items do not fit in a list of up to {}", count, capacity);
}

std::vector<std::optional<ItemPosition>> itemPositionsOf(const Model &model, TypeId type) {
  std::vector<std::optional<ItemPosition>> positions;
  appendItemPositions(model, type, std::nullopt, positions);
  return positions;
}

} // namespace ambit
