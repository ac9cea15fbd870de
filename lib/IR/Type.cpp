#include "IR/Model.h"
#include "IR/Opaque.h"

#include <algorithm>

namespace ambit {
namespace {

bool hasPart(const Model &model, TypeId id, bool (*test)(const Type &)) {
  const Type &type = model[id];
  return test(type) || (type.kind == TypeKind::Array && hasPart(model, type.element, test)) ||
         std::ranges::any_of(type.fields,
                             [&](const Field &field) { return hasPart(model, field.type, test); });
}

} // namespace

Interval valuesOf(const Model &model, TypeId scalar) {
  const Type &type = model[scalar];
  if (type.kind == TypeKind::String)
    return {0, static_cast<int64_t>(model.strings.size()) - 1};
  if (type.kind == TypeKind::Set)
    return {0, (int64_t{1} << model[type.element].size()) - 1};
  if (type.kind == TypeKind::Opaque)
    return OpaqueValues;
  return {type.low, type.high};
}

bool isWide(const Model &model, TypeId type) {
  return model[type].kind == TypeKind::Int &&
         !valuesOf(model, IntType).contains(valuesOf(model, type));
}

Interval loopBoundsOf(const Model &model, TypeId counter) {
  return isWide(model, counter) ? Interval{-MaxBound, MaxBound} : valuesOf(model, IntType);
}

uint64_t scalarCount(const Model &model, TypeId id) {
  const Type &type = model[id];
  uint64_t count = type.isScalar();
  if (type.kind == TypeKind::Array)
    count = std::min(model[type.index].size(), MaxScalars + 1) * scalarCount(model, type.element);
  for (size_t field = 0; field < type.fields.size() && count <= MaxScalars; ++field)
    count += scalarCount(model, type.fields[field].type);
  return std::min(count, MaxScalars + 1);
}

void appendScalarTypes(const Model &model, TypeId id, std::vector<TypeId> &scalars) {
  const Type &type = model[id];
  if (type.isScalar())
    scalars.push_back(id);
  if (type.kind == TypeKind::Array)
    for (uint64_t count = model[type.index].size(); count > 0; --count)
      appendScalarTypes(model, type.element, scalars);
  for (const Field &field : type.fields)
    appendScalarTypes(model, field.type, scalars);
}

bool sameType(const Model &model, TypeId a, TypeId b) {
  const Type &left = model[a];
  const Type &right = model[b];
  if (a == b || left.kind != right.kind)
    return a == b;
  switch (left.kind) {
  case TypeKind::Bool:
  case TypeKind::String: return true;
  case TypeKind::Int: return left.low == right.low && left.high == right.high;
  case TypeKind::Enum:
  case TypeKind::Module:
  case TypeKind::Opaque: return false;
  case TypeKind::Set: return sameType(model, left.element, right.element);
  case TypeKind::Array:
    return sameType(model, left.index, right.index) && sameType(model, left.element, right.element);
  case TypeKind::Record:
    return left.capacity == right.capacity &&
           std::equal(left.fields.begin(), left.fields.end(), right.fields.begin(),
                      right.fields.end(), [&](const Field &x, const Field &y) {
                        return x.name == y.name && sameType(model, x.type, y.type);
                      });
  }
  return false;
}

bool compatible(const Model &model, TypeId a, TypeId b) {
  return (model[a].kind == TypeKind::Int && model[b].kind == TypeKind::Int) ||
         sameType(model, a, b);
}

bool holdsOpaque(const Model &model, TypeId type) {
  return hasPart(model, type, [](const Type &part) { return part.kind == TypeKind::Opaque; });
}

bool holdsList(const Model &model, TypeId type) {
  return hasPart(model, type, [](const Type &part) { return part.isList(); });
}

bool canBeChosen(const Model &model, TypeId type) {
  return !holdsOpaque(model, type) && !holdsList(model, type) && !moduleOfType(model, type);
}

bool holdsCharacters(const Model &model, TypeId type) {
  if (model[type].kind != TypeKind::Array)
    return false;
  const Type &element = model[model[type].element];
  return element.kind == TypeKind::Int && element.low == 0 && element.high == UINT8_MAX;
}

bool appliesTo(Operator op, TypeKind kind) {
  switch (op) {
  case Operator::Equal:
  case Operator::NotEqual: return true;
  case Operator::Not:
  case Operator::And:
  case Operator::Or: return kind == TypeKind::Bool;
  case Operator::Without: return kind == TypeKind::Set;
  case Operator::BitAnd:
  case Operator::BitOr:
  case Operator::BitXor:
    return kind == TypeKind::Int || kind == TypeKind::Bool || kind == TypeKind::Set;
  default: return kind == TypeKind::Int || (kind == TypeKind::Enum && isComparison(op));
  }
}

} // namespace ambit
