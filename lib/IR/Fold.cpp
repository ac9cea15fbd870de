#include "IR/Fold.h"

#include "IR/Lists.h"
#include "Support/Format.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace ambit {

std::optional<Scalars> Folder::fold(ExprId id) {
  const Expr &expr = model[id];
  switch (expr.kind) {
  case ExprKind::Literal: return Scalars{expr.value};
  case ExprKind::Constant: return foldConstant(expr.constant());
  case ExprKind::Current: return fold(expr.operands[0]);
  case ExprKind::Unary:
  case ExprKind::Binary: return foldOperator(expr);
  case ExprKind::Contains:
    return model[model[expr.operands[1]].type].isList() ? foldListOperation(expr)
                                                        : foldOperator(expr);
  case ExprKind::Count: {
    std::optional<int64_t> set = foldScalar(expr.operands[0]);
    return set ? std::optional(Scalars{std::popcount(static_cast<uint64_t>(*set))}) : std::nullopt;
  }
  case ExprKind::Join:
  case ExprKind::Remove: return foldListOperation(expr);
  case ExprKind::Conditional: {
    std::optional<int64_t> condition = foldScalar(expr.operands[0]);
    return condition ? fold(expr.operands[*condition ? 1 : 2]) : std::nullopt;
  }
  case ExprKind::Index:
  case ExprKind::Member: return foldPart(expr);
  case ExprKind::Aggregate: return foldAggregate(expr);
  case ExprKind::Variable:
  case ExprKind::Call:
  case ExprKind::InState:
  case ExprKind::NotYet:
  case ExprKind::Any:
  case ExprKind::Choice:
  case ExprKind::Fresh:
  case ExprKind::Unbound:
  case ExprKind::Exists:
  case ExprKind::Exported:
  case ExprKind::Point:
  case ExprKind::ChildPoint: break;
  }
  return std::nullopt;
}

std::optional<int64_t> Folder::foldScalar(ExprId expr) {
  std::optional<Scalars> value = fold(expr);
  return value ? std::optional(value->front()) : std::nullopt;
}

std::optional<Scalars> Folder::foldAs(ExprId expr, TypeId id) {
  std::optional<Scalars> value = fold(expr);
  const Type &type = model[id];
  if (!value || type.kind != TypeKind::Int || valuesOf(model, id).contains(value->front()))
    return value;
  failure = {model[expr].location,
             fmt::format("{} is outside the range {}..{}", value->front(), type.low, type.high)};
  return std::nullopt;
}

std::optional<Scalars> Folder::foldConstant(ConstantId constant) {
  if (auto known = constants.find(constant.index); known != constants.end())
    return known->second;
  std::optional<Scalars> value = fold(model[constant].value);
  return constants[constant.index] = std::move(value);
}

std::optional<Scalars> Folder::foldOperator(const Expr &expr) {
  std::optional<Scalars> left = fold(expr.operands.front());
  if (!left)
    return std::nullopt;
  int64_t a = left->front();
  if (expr.kind == ExprKind::Binary && isLogical(expr.op) && (a != 0) == (expr.op == Operator::Or))
    return left;
  std::optional<Scalars> right = expr.kind == ExprKind::Unary ? left : fold(expr.operands.back());
  if (!right)
    return std::nullopt;
  int64_t b = right->front();
  if (expr.kind == ExprKind::Contains) {
    Interval members = valuesOf(model, model[model[expr.operands.back()].type].element);
    return Scalars{members.contains(a) && (b >> (a - members.low) & 1) != 0};
  }
  if (expr.op == Operator::Equal || expr.op == Operator::NotEqual)
    return Scalars{(left == right) == (expr.op == Operator::Equal)};
  if (std::optional<int64_t> result = apply(expr.op, a, b))
    return Scalars{*result};
  bool shifts = expr.op == Operator::ShiftLeft || expr.op == Operator::ShiftRight;
  failure = {expr.location, b == 0                        ? "division by zero"
                            : shifts && (b < 0 || b > 62) ? "a shift must be by 0 to 62 bits"
                                                          : "the result does not fit in 64 bits"};
  return std::nullopt;
}

std::optional<Scalars> Folder::foldPart(const Expr &expr) {
  ExprId list = listOfItem(model, expr);
  std::optional<Scalars> whole = fold(list ? list : expr.operands.front());
  if (!whole)
    return std::nullopt;
  const Type &type = model[model[expr.operands.front()].type];
  uint64_t size = scalarCount(model, expr.type);
  uint64_t offset = 0;
  if (expr.kind == ExprKind::Member) {
    for (int64_t field = 0; field < expr.value; ++field)
      offset += scalarCount(model, type.fields[field].type);
  } else if (list) {
    std::optional<int64_t> index = itemIndex(whole->front(), expr.operands.back());
    if (!index)
      return std::nullopt;
    offset = 1 + *index * size;
  } else if (std::optional<Scalars> index = foldAs(expr.operands.back(), type.index)) {
    offset = (index->front() - model[type.index].low) * size;
  } else {
    return std::nullopt;
  }
  return Scalars(whole->begin() + offset, whole->begin() + offset + size);
}

std::optional<Scalars> Folder::foldAggregate(const Expr &expr) {
  const Type &type = model[expr.type];
  Scalars scalars;
  for (auto [position, operand] : llvm::enumerate(expr.operands)) {
    std::optional<Scalars> part = foldAs(operand, type.partType(position));
    if (!part)
      return std::nullopt;
    scalars.append(*part);
  }
  if (type.isList())
    return listOf(expr.type, std::move(scalars), expr.location);
  if (type.kind != TypeKind::Set)
    return scalars;
  int64_t mask = 0;
  for (int64_t member : scalars)
    mask |= int64_t{1} << (member - model[type.element].low);
  return Scalars{mask};
}

std::optional<Scalars> Folder::foldListOperation(const Expr &expr) {
  bool isSearch = expr.kind == ExprKind::Contains;
  size_t stride = scalarCount(model, model[model[expr.operands[isSearch]].type].element);
  Scalars items;
  for (ExprId operand : llvm::ArrayRef(expr.operands)
                            .drop_front(isSearch)
                            .drop_back(expr.kind == ExprKind::Remove)) {
    std::optional<Scalars> list = fold(operand);
    if (!list)
      return std::nullopt;
    items.append(list->begin() + 1, list->begin() + 1 + list->front() * stride);
  }
  if (isSearch) {
    std::optional<Scalars> sought = fold(expr.operands[0]);
    bool isFound = false;
    for (size_t at = 0; sought && at < items.size(); at += stride)
      isFound |= llvm::ArrayRef(items).slice(at, stride) == llvm::ArrayRef(*sought);
    return sought ? std::optional(Scalars{isFound}) : std::nullopt;
  }
  if (expr.kind == ExprKind::Remove) {
    std::optional<int64_t> index = itemIndex(items.size() / stride, expr.operands[1]);
    if (!index)
      return std::nullopt;
    items.erase(items.begin() + *index * stride, items.begin() + (*index + 1) * stride);
  }
  return listOf(expr.type, std::move(items), expr.location);
}

std::optional<Scalars> Folder::listOf(TypeId type, Scalars items, Location location) {
  auto count = static_cast<int64_t>(items.size() / scalarCount(model, model[type].element));
  if (count > model[type].capacity) {
    failure = {location, tooManyItems(count, model[type].capacity)};
    return std::nullopt;
  }
  items.insert(items.begin(), count);
  llvm::append_range(items, unusedScalars(model, type, count));
  return items;
}

std::optional<int64_t> Folder::itemIndex(int64_t size, ExprId index) {
  std::optional<int64_t> known = foldScalar(index);
  if (!known || (*known >= 0 && *known < size))
    return known;
  failure = {model[index].location, noSuchItem(*known, size)};
  return std::nullopt;
}

} // namespace ambit
