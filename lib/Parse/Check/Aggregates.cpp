// Arrays, records and sets: making them and looking inside.
#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"
#include "Support/Text.h"

namespace ambit {

ExprId Checker::index(const ast::Expr &syntax) {
  ExprId array = infer(syntax.operands[0]);
  if (array && model[typeOf(array)].kind == TypeKind::Array) {
    ExprId position = value(syntax.operands[1], model[typeOf(array)].index);
    return add(ExprKind::Index, model[typeOf(array)].element, syntax.location, {array, position});
  }
  if (array)
    diags.report(diag::TypeMismatch, model[array].location, "expected an array, found {}",
                 shown(typeOf(array)));
  return value(syntax.operands[1], {});
}

std::vector<std::string> Checker::memberNames(TypeId id) const {
  const Type &type = model[id];
  if (type.kind != TypeKind::Module)
    return type.kind == TypeKind::Enum ? type.enumerators : namesOf(type.fields);
  std::vector<std::string> exports;
  for (VariableId variable : model[type.module].exports)
    exports.push_back(model[variable].name);
  return exports;
}

std::optional<size_t> Checker::findMember(TypeId type, llvm::StringRef name) {
  auto [entry, isNew] = memberPositions.try_emplace(type);
  llvm::StringMap<size_t> &positions = entry->second;
  if (isNew)
    for (auto [position, member] : llvm::enumerate(memberNames(type)))
      positions.try_emplace(key(member), position);
  auto found = positions.find(key(name));
  return found == positions.end() ? std::nullopt : std::optional(found->second);
}

/// The `Colour` of `Colour.Red`. A value of that name wins if it could have fields.
TypeId Checker::qualifyingEnum(const ast::Expr &syntax) {
  const ast::Expr &base = syntax.operands[0];
  Symbol *found = base.kind == ast::Expr::Kind::Name && dialect == Dialect::Ambit
                      ? find(names.types, base.name())
                      : nullptr;
  if (!found || found->kind == Kind::Record)
    return {};
  TypeId type(resolve(*found, base.location));
  if (!type || model[type].kind != TypeKind::Enum)
    return {};
  bool isValue = findLocal(base.name().text) || find(names.values, base.name());
  return !isValue || findMember(type, syntax.name().text) ? type : TypeId();
}

ExprId Checker::member(const ast::Expr &syntax) {
  const ast::Name &name = syntax.name();
  TypeId enumeration = qualifyingEnum(syntax);
  ExprId record = enumeration ? ExprId() : infer(syntax.operands[0]);
  TypeId owner = enumeration ? enumeration : typeOf(record);
  if (!owner)
    return {};
  if (model[owner].kind == TypeKind::Module)
    return exported(record, syntax);
  // An enumeration's value has no members, though its type has.
  bool hasMembers = enumeration || model[owner].kind == TypeKind::Record;
  std::optional<size_t> position = hasMembers ? findMember(owner, name.text) : std::nullopt;
  if (position && enumeration)
    return add(ExprKind::Literal, owner, syntax.location, {}, *position);
  if (position)
    return add(ExprKind::Member, model[owner].fields[*position].type, syntax.location, {record},
               *position);
  if (!isExcused(name.text))
    diags
        .report(diag::UnknownName, name.location, "{} has no {} '{}'", shown(owner),
                enumeration ? "enumerator" : "field", name.text)
        .suggest(name.text, hasMembers ? memberNames(owner) : std::vector<std::string>());
  return {};
}

ExprId Checker::aggregate(const ast::Expr &syntax, TypeId id) {
  Type type = model[id];
  if (type.isScalar() && type.kind != TypeKind::Set) {
    diags.report(diag::TypeMismatch, syntax.location, "expected {}, found a list", shown(id));
    return {};
  }
  const std::vector<ast::Expr> &elements = syntax.operands;
  bool isRecord = type.kind == TypeKind::Record;
  if (isRecord && !elements.empty() && elements[0].kind == ast::Expr::Kind::Labelled)
    return labelledRecord(syntax, id);
  uint64_t wanted = isRecord     ? type.fields.size()
                    : type.index ? model[type.index].size()
                                 : elements.size();
  if (elements.size() != wanted) {
    diags.report(diag::TypeMismatch, syntax.location, "{} needs {}, not {}", shown(id),
                 counted(wanted, "value"), elements.size());
    return {};
  }
  std::vector<ExprId> operands;
  for (auto [position, element] : llvm::enumerate(elements)) {
    if (element.kind == ast::Expr::Kind::Range && type.kind == TypeKind::Set)
      appendRange(element, type.element, operands);
    else
      operands.push_back(value(element, isRecord ? type.fields[position].type : type.element));
  }
  return add(ExprKind::Aggregate, id, syntax.location, std::move(operands));
}

ExprId Checker::labelledRecord(const ast::Expr &syntax, TypeId id) {
  std::vector<Field> fields = model[id].fields;
  std::vector<ExprId> operands(fields.size());
  UniqueNames given(diags, "field");
  size_t errorsBefore = diags.errorCount();
  for (const ast::Expr &element : syntax.operands) {
    if (element.kind != ast::Expr::Kind::Labelled)
      diags.report(diag::Syntax, element.location, "name either every field or none");
    else if (std::optional<size_t> position = findMember(id, element.name().text); !position)
      diags
          .report(diag::UnknownName, element.name().location, "{} has no field '{}'", shown(id),
                  element.name().text)
          .suggest(element.name().text, namesOf(fields));
    else if (given.claim(element.name()))
      operands[*position] = value(element.operands[0], fields[*position].type);
  }
  if (diags.errorCount() == errorsBefore && syntax.operands.size() < fields.size())
    diags.report(diag::TypeMismatch, syntax.location, "field '{}' has no value",
                 fields[llvm::find(operands, ExprId()) - operands.begin()].name);
  return add(ExprKind::Aggregate, id, syntax.location, std::move(operands));
}

/// Brackets make an array and braces a set, of the first element's type.
ExprId Checker::untypedAggregate(const ast::Expr &syntax) {
  auto refuse = [&] {
    diags.report(diag::TypeMismatch, syntax.location,
                 "the type of this value is not known here; write '(VALUE : TYPE)'");
    return ExprId();
  };
  if (syntax.operands.empty() || syntax.operands[0].kind == ast::Expr::Kind::Labelled)
    return refuse();
  std::vector<ExprId> operands = {infer(syntax.operands[0])};
  TypeId element = typeOf(operands[0]);
  bool holdsNumbers = element && model[element].kind == TypeKind::Int;
  if (holdsNumbers)
    element = IntType;
  for (const ast::Expr &other : llvm::drop_begin(syntax.operands))
    operands.push_back(value(other, element));
  Location location = syntax.location;
  if (llvm::is_contained(operands, ExprId()))
    return {};
  if (syntax.kind == ast::Expr::Kind::Brackets)
    return add(ExprKind::Aggregate,
               arrayType(rangeType(0, operands.size() - 1, location), element, location), location,
               operands);
  if (holdsNumbers) {
    Interval span{INT64_MAX, INT64_MIN};
    for (ExprId operand : operands) {
      std::optional<int64_t> member = folder.foldScalar(operand);
      if (!member)
        return refuse();
      span = {std::min(span.low, *member), std::max(span.high, *member)};
    }
    element = rangeType(span.low, span.high, location);
  }
  return add(ExprKind::Aggregate, setType(ordinal(element, location), location), location,
             operands);
}

ExprId Checker::contains(const ast::Expr &syntax) {
  const ast::Expr &sought = syntax.operands[0];
  const ast::Expr &within = syntax.operands[1];
  if (within.kind == ast::Expr::Kind::Braces || within.kind == ast::Expr::Kind::Brackets)
    return listedMembership(syntax, infer(sought));
  ExprId set = infer(within);
  if (set && model[typeOf(set)].kind != TypeKind::Set) {
    diags.report(diag::TypeMismatch, within.location, "expected a set, found {}",
                 shown(typeOf(set)));
    set = {};
  }
  return add(ExprKind::Contains, BoolType, syntax.location,
             {value(sought, set ? model[typeOf(set)].element : TypeId()), set});
}

/// `x in {a, b}` is a set of x's type where that can hold the list, and else `x == a || x == b`.
ExprId Checker::listedMembership(const ast::Expr &syntax, ExprId element) {
  if (llvm::any_of(syntax.operands[1].operands,
                   [](const ast::Expr &each) { return each.kind == ast::Expr::Kind::Range; }))
    return membershipInRanges(syntax, element);
  TypeId type = typeOf(element);
  Location location = syntax.location;
  std::vector<ExprId> members;
  for (const ast::Expr &member : syntax.operands[1].operands)
    members.push_back(value(member, type));
  if (!element || llvm::is_contained(members, ExprId()))
    return {};
  auto isWithin = [&](ExprId member) {
    std::optional<int64_t> known = folder.foldScalar(member);
    return known ? valuesOf(model, type).contains(*known) : sameType(model, typeOf(member), type);
  };
  if (model[type].isOrdinal() && model[type].size() <= MaxSetMembers &&
      llvm::all_of(members, isWithin))
    return add(ExprKind::Contains, BoolType, location,
               {element, add(ExprKind::Aggregate, setType(type, location), location, members)});
  if (members.empty())
    return add(ExprKind::Literal, BoolType, location);
  auto equals = [&](ExprId member) {
    return add(ExprKind::Binary, BoolType, location, {copy(element), member}, 0, Operator::Equal);
  };
  ExprId any = equals(members.front());
  for (ExprId member : llvm::drop_begin(members))
    any = add(ExprKind::Binary, BoolType, location, {any, equals(member)}, 0, Operator::Or);
  return any;
}

/// Fills an array of characters, padding it with spaces. Without one, Pascal's text is one
/// character or an array that just holds it.
ExprId Checker::characters(llvm::StringRef text, TypeId type, Location location) {
  if (!type || !holdsCharacters(model, type)) {
    if (text.size() == 1)
      return number(text.bytes_begin()[0], location);
    type = arrayType(rangeType(1, std::max<int64_t>(text.size(), 1), location),
                     rangeType(0, UINT8_MAX, location), location);
  }
  if (!type)
    return {};
  uint64_t size = model[model[type].index].size();
  if (text.size() > size) {
    diags.report(diag::TypeMismatch, location, "this text takes {} bytes, and {} holds {}",
                 text.size(), shown(type), size);
    return {};
  }
  std::vector<ExprId> operands;
  operands.reserve(size);
  for (uint64_t at = 0; at < size; ++at)
    operands.push_back(number(at < text.size() ? text.bytes_begin()[at] : ' ', location));
  return add(ExprKind::Aggregate, type, location, std::move(operands));
}

ExprId Checker::copy(ExprId original) {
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

} // namespace ambit
