#include "Semantics/Layout.h"

#include "IR/Lists.h"

#include <llvm/Support/MathExtras.h>

namespace ambit {
namespace {
constexpr uint32_t Unmeasured = UINT32_MAX;
}

Encoding::Encoding(Interval values) : values(values), origin(values.initial()) {
  uint64_t above = values.high - origin;
  uint64_t below = origin - values.low;
  width = below == 0 ? std::bit_width(above) : std::bit_width(std::max(above, below - 1)) + 1;
  signBit = below == 0 ? 0 : Word{1} << (width - 1);
}

Layout::Layout(const Model &model)
    : model(model), sizes(model.types.size(), Unmeasured), arguments(model.events.size()) {
  for (TypeId type : model.types.ids())
    measure(type);
  for (EventId event : model.events.ids())
    for (const Field &parameter : model[event].parameters)
      appendSlots(parameter.type, arguments[event]);
}

uint32_t Layout::measure(TypeId id) {
  if (sizes[id] != Unmeasured)
    return sizes[id];
  const Type &type = model[id];
  uint32_t bits = type.isScalar() ? encoding(id).width : 0;
  if (type.kind == TypeKind::Array)
    bits = model[type.index].size() * measure(type.element);
  for (const Field &field : type.fields)
    bits += measure(field.type);
  return sizes[id] = bits;
}

uint32_t Layout::size(llvm::ArrayRef<Field> fields) const {
  uint32_t bits = 0;
  for (const Field &field : fields)
    bits += sizes[field.type];
  return bits;
}

int64_t Layout::countValues(TypeId type) const {
  uint64_t count = 1;
  for (const Slot &slot : slots(type))
    count = llvm::SaturatingMultiply(count, slot.encoding.values.size());
  return std::min<uint64_t>(count, INT64_MAX);
}

std::vector<Slot> Layout::slots(TypeId type) const {
  std::vector<Slot> result;
  appendSlots(type, result);
  return result;
}

void Layout::appendSlots(TypeId type, std::vector<Slot> &slots) const {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  for (TypeId scalar : scalars) {
    uint32_t offset = slots.empty() ? 0 : slots.back().offset + slots.back().encoding.width;
    slots.push_back(
        {offset, encoding(scalar), model[scalar].kind == TypeKind::Opaque ? scalar : TypeId()});
  }
  llvm::MutableArrayRef<Slot> own = llvm::MutableArrayRef(slots).take_back(scalars.size());
  for (size_t scalar = 0; std::optional<ItemPosition> item : itemPositionsOf(model, type))
    if (Slot &slot = own[scalar++]; item) {
      slot.listSize = {own[item->size].offset, own[item->size].encoding.width};
      slot.itemIndex = item->index;
    }
}

} // namespace ambit
