#include "Parse/Check/IrBuilder.h"

#include "IR/Lists.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Support/Text.h"

namespace ambit {

IrBuilder::IrBuilder(Diagnostics &diags, Model &model)
    : folder(model), diags(diags), model(model), exprHeights(model.exprs.size(), 1),
      typeHeights(model.types.size(), 1) {
  for (auto [position, text] : llvm::enumerate(model.strings))
    strings[text] = position;
}

uint32_t IrBuilder::intern(llvm::StringRef text) {
  auto [entry, isNew] = strings.try_emplace(text, model.strings.size());
  if (isNew)
    model.strings.push_back(text.str());
  return entry->second;
}

std::string IrBuilder::shown(TypeId type) const {
  return diags.saturated() ? "" : "'" + Printer(model).text(type) + "'";
}

TypeId IrBuilder::typeToHold(llvm::ArrayRef<ExprId> values, TypeId narrow) {
  for (ExprId each : values) {
    if (!each || narrow != IntType || model[typeOf(each)].kind != TypeKind::Int)
      continue;
    if (hasWidePart(model, each) ||
        !valuesOf(model, IntType).contains(folder.foldScalar(each).value_or(0)))
      return rangeType(-MaxBound, MaxBound, model[each].location);
  }
  return narrow;
}

/// Reports an error that is certain. Without a `type`, any value fits.
bool IrBuilder::fits(ExprId expr, TypeId type) {
  folder.takeFailure();
  if (type ? folder.foldAs(expr, type) : folder.fold(expr))
    return true;
  std::optional<Folder::Failure> failure = folder.takeFailure();
  if (failure)
    diags.report(diag::BadValue, failure->location, "{}", failure->reason);
  return !failure;
}

TypeId IrBuilder::ordinal(TypeId type, Location location) {
  if (!type || model[type].isOrdinal())
    return type;
  diags.report(diag::TypeMismatch, location, "expected a range, an enumeration or 'bool', found {}",
               shown(type));
  return {};
}

TypeId IrBuilder::rangeType(int64_t low, int64_t high, Location location, bool isHexadecimal) {
  if (low > high)
    diags.report(diag::BadValue, location, "the range {}..{} is empty", low, high);
  else if (low < -MaxBound || high > MaxBound)
    diags.report(diag::TooLarge, location,
                 "the range {}..{} passes the limit of {} either side of 0", low, high, MaxBound);
  else
    return addType({.kind = TypeKind::Int,
                    .low = low,
                    .high = high,
                    .location = location,
                    .isHexadecimal = isHexadecimal});
  return {};
}

TypeId IrBuilder::arrayType(TypeId index, TypeId element, Location location) {
  if (!index || !element)
    return {};
  return addType(
      {.kind = TypeKind::Array, .element = element, .index = index, .location = location});
}

TypeId IrBuilder::listType(uint32_t capacity, TypeId element, Location location) {
  return addType(
      {.kind = TypeKind::Record,
       .element = element,
       .fields = {{"size", rangeType(0, capacity, location)},
                  {"items", arrayType(rangeType(0, capacity - 1, location), element, location)}},
       .location = location,
       .capacity = capacity});
}

TypeId IrBuilder::setType(TypeId element, Location location) {
  if (!element)
    return {};
  if (model[element].size() <= MaxSetMembers)
    return addType({.kind = TypeKind::Set, .element = element, .location = location});
  diags.report(diag::TooLarge, location, "a set can have at most {} possible members; {} has {}",
               MaxSetMembers, shown(element), model[element].size());
  return {};
}

TypeId IrBuilder::addType(Type type) {
  unsigned below = type.element ? typeHeights[type.element] : 0;
  for (const Field &field : type.fields) {
    if (!field.type)
      return {};
    below = std::max(below, typeHeights[field.type]);
  }
  typeHeights.add(below + 1);
  TypeId id = model.types.add(std::move(type));
  if (below >= MaxNesting)
    reportTooDeep(model[id].location);
  else if (scalarCount(model, id) > MaxScalars)
    diags.report(diag::TooLarge, model[id].location,
                 "this type holds more than the limit of {} values", MaxScalars);
  else
    return id;
  return {};
}

ExprId IrBuilder::add(ExprKind kind, TypeId type, Location location, std::vector<ExprId> operands,
                      int64_t value, Operator op) {
  if (!type || llvm::is_contained(operands, ExprId()))
    return {};
  unsigned below = kind == ExprKind::Constant ? exprHeights[model[ConstantId(value)].value] : 0;
  for (ExprId operand : operands)
    below = std::max(below, exprHeights[operand]);
  if (below >= MaxNesting) {
    reportTooDeep(location);
    return {};
  }
  exprHeights.add(below + 1);
  return model.exprs.add({kind, op, type, value, std::move(operands), location});
}

void IrBuilder::equalise(ExprId &left, ExprId &right) {
  if (!left || !right || !haveSameItems(model, typeOf(left), typeOf(right)))
    return;
  if (model[typeOf(left)].capacity < model[typeOf(right)].capacity)
    left = require(left, typeOf(right));
  else
    right = require(right, typeOf(left));
}

ExprId IrBuilder::require(ExprId expr, TypeId expected) {
  if (!expr || compatible(model, typeOf(expr), expected))
    return expr;
  if (haveSameItems(model, typeOf(expr), expected)) {
    if (model[expr].kind != ExprKind::Join)
      return add(ExprKind::Join, expected, model[expr].location, {expr});
    model[expr].type = expected;
    return expr;
  }
  Diagnostic &error = diags.report(diag::TypeMismatch, model[expr].location,
                                   "expected {}, found {}", shown(expected), shown(typeOf(expr)));
  if (model[expected].kind == TypeKind::Opaque && model[expr].kind == ExprKind::Literal)
    error.note({}, "an opaque type has no literals; assign 'fresh' to make up a value");
  if (model[expr].kind == ExprKind::Variable)
    error.note(model[model[expr].variable()].location, "'{}' is declared here",
               model[model[expr].variable()].name);
  return {};
}

/// The operation that `op` stands for on these operands.
std::optional<Operator> IrBuilder::operatorOn(Operator op, ExprId left, ExprId right,
                                              Location location) {
  if (!left || !right)
    return std::nullopt;
  TypeKind kind = model[typeOf(left)].kind;
  Operator meant = kind != TypeKind::Set      ? op
                   : op == Operator::Add      ? Operator::BitOr
                   : op == Operator::Multiply ? Operator::BitAnd
                   : op == Operator::Subtract ? Operator::Without
                                              : op;
  if (compatible(model, typeOf(left), typeOf(right)) && appliesTo(meant, kind))
    return meant;
  Diagnostic &error =
      diags.report(diag::TypeMismatch, location, "'{}' cannot be applied to {} and {}",
                   spelling(op), shown(typeOf(left)), shown(typeOf(right)));
  if (kind == TypeKind::Opaque || model[typeOf(right)].kind == TypeKind::Opaque)
    error.note(
        {},
        "an opaque value is only stored, passed and compared with others of its type for equality");
  return std::nullopt;
}

bool IrBuilder::checkCount(size_t given, size_t wanted, llvm::StringRef name, Location use,
                           Location declaration) {
  if (given == wanted)
    return true;
  Diagnostic &error = diags.report(diag::TypeMismatch, use, "'{}' takes {}, not {}", name,
                                   counted(wanted, "argument"), given);
  if (declaration)
    error.note(declaration, "it is declared here");
  return false;
}

ExprId IrBuilder::copy(ExprId original) {
  if (!original)
    return {};
  // Copies of copies would grow exponentially.
  constexpr size_t MaxCopies = 1 << 20;
  Expr expr = model[original];
  if (++copies > MaxCopies) {
    reportTooDeep(expr.location);
    return {};
  }
  for (ExprId &operand : expr.operands)
    operand = copy(operand);
  return add(expr.kind, expr.type, expr.location, std::move(expr.operands), expr.value, expr.op);
}

void IrBuilder::reportTooDeep(Location location) {
  if (!std::exchange(reportedTooDeep, true))
    diags.report(diag::TooLarge, location, "nesting is deeper than the limit of {} levels",
                 MaxNesting);
}

ExprId IrBuilder::operation(Operator op, ExprId left, ExprId right, Location location) {
  return add(ExprKind::Binary, op >= Operator::Equal ? BoolType : IntType, location, {left, right},
             0, op);
}

} // namespace ambit
