#include "Parse/Check/Aggregates.h"

#include "Parse/Check/Checker.h"
#include "Support/Text.h"

namespace ambit {

ExprId AggregateChecker::index(const ast::Expr &syntax) {
  ExprId array = check.exprs.infer(syntax.operands[0]);
  if (check.lists.isList(build.typeOf(array)))
    return check.lists.item(array, syntax);
  if (array && model[build.typeOf(array)].kind == TypeKind::Array) {
    ExprId position = check.exprs.value(syntax.operands[1], model[build.typeOf(array)].index);
    return build.add(ExprKind::Index, model[build.typeOf(array)].element, syntax.location,
                     {array, position});
  }
  if (array)
    diags.report(diag::TypeMismatch, model[array].location, "expected an array, found {}",
                 build.shown(build.typeOf(array)));
  return check.exprs.value(syntax.operands[1], {});
}

std::vector<std::string> AggregateChecker::memberNames(TypeId id) const {
  const Type &type = model[id];
  if (type.kind != TypeKind::Module)
    return type.kind == TypeKind::Enum ? type.enumerators : namesOf(type.fields);
  std::vector<std::string> exports;
  for (VariableId variable : model[type.module].exports)
    exports.push_back(model[variable].name);
  return exports;
}

std::optional<size_t> AggregateChecker::findMember(TypeId type, llvm::StringRef name) {
  auto [entry, isNew] = memberPositions.try_emplace(type);
  llvm::StringMap<size_t> &positions = entry->second;
  if (isNew)
    for (auto [position, member] : llvm::enumerate(memberNames(type)))
      positions.try_emplace(names.key(member), position);
  auto found = positions.find(names.key(name));
  return found == positions.end() ? std::nullopt : std::optional(found->second);
}

/// The `Colour` of `Colour.Red`. A value of that name wins if it could have fields.
TypeId AggregateChecker::qualifyingEnum(const ast::Expr &syntax) {
  const ast::Expr &base = syntax.operands[0];
  Symbol *found = base.kind == ast::Expr::Kind::Name && dialect.qualifiesEnumerators
                      ? names.find(names.types, base.name())
                      : nullptr;
  if (!found || found->kind == Declares::Record)
    return {};
  TypeId type(check.decls.resolve(*found, base.location));
  if (!type || model[type].kind != TypeKind::Enum)
    return {};
  bool isValue = names.findLocal(base.name().text) || names.find(names.values, base.name());
  if (isValue && !findMember(type, syntax.name().text))
    return {};
  names.noteUse(base.name(), found->location);
  return type;
}

ExprId AggregateChecker::member(const ast::Expr &syntax) {
  const ast::Name &name = syntax.name();
  if (std::optional<ExprId> ofInstance = check.components.member(syntax))
    return *ofInstance;
  TypeId enumeration = qualifyingEnum(syntax);
  ExprId record = enumeration ? ExprId() : check.exprs.infer(syntax.operands[0]);
  TypeId owner = enumeration ? enumeration : build.typeOf(record);
  if (!owner)
    return {};
  if (model[owner].kind == TypeKind::Module)
    return check.modules.exported(record, syntax);
  // An enumeration's value has no members, though its type has.
  bool hasMembers =
      enumeration || (model[owner].kind == TypeKind::Record && !model[owner].isList());
  std::optional<size_t> position = hasMembers ? findMember(owner, name.text) : std::nullopt;
  if (position)
    names.noteMember(name, model[owner].location);
  if (position && enumeration)
    return build.add(ExprKind::Literal, owner, syntax.location, {}, *position);
  if (position)
    return build.add(ExprKind::Member, model[owner].fields[*position].type, syntax.location,
                     {record}, *position);
  if (!names.isExcused(name.text))
    diags
        .report(diag::UnknownName, name.location, "{} has no {} '{}'", build.shown(owner),
                enumeration ? "enumerator" : "field", name.text)
        .suggest(name.text, hasMembers ? memberNames(owner) : std::vector<std::string>());
  return {};
}

ExprId AggregateChecker::aggregate(const ast::Expr &syntax, TypeId id) {
  if (model[id].isList())
    return check.lists.literal(syntax, id);
  Type type = model[id];
  if (type.isScalar() && type.kind != TypeKind::Set) {
    diags.report(diag::TypeMismatch, syntax.location, "expected {}, found a list", build.shown(id));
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
    diags.report(diag::TypeMismatch, syntax.location, "{} needs {}, not {}", build.shown(id),
                 counted(wanted, "value"), elements.size());
    return {};
  }
  std::vector<ExprId> operands;
  for (auto [position, element] : llvm::enumerate(elements)) {
    if (element.kind == ast::Expr::Kind::Range && type.kind == TypeKind::Set)
      check.pascal.appendRange(element, type.element, operands);
    else
      operands.push_back(
          check.exprs.value(element, isRecord ? type.fields[position].type : type.element));
  }
  return build.add(ExprKind::Aggregate, id, syntax.location, std::move(operands));
}

ExprId AggregateChecker::labelledRecord(const ast::Expr &syntax, TypeId id) {
  std::vector<Field> fields = model[id].fields;
  std::vector<ExprId> operands(fields.size());
  UniqueNames given(diags, "field");
  size_t errorsBefore = diags.errorCount();
  for (const ast::Expr &element : syntax.operands) {
    if (element.kind == ast::Expr::Kind::Labelled)
      names.noteMember(element.name(), model[id].location);
    if (element.kind != ast::Expr::Kind::Labelled)
      diags.report(diag::Syntax, element.location, "name either every field or none");
    else if (std::optional<size_t> position = findMember(id, element.name().text); !position)
      diags
          .report(diag::UnknownName, element.name().location, "{} has no field '{}'",
                  build.shown(id), element.name().text)
          .suggest(element.name().text, namesOf(fields));
    else if (given.claim(element.name()))
      operands[*position] = check.exprs.value(element.operands[0], fields[*position].type);
  }
  if (diags.errorCount() == errorsBefore && syntax.operands.size() < fields.size())
    diags.report(diag::TypeMismatch, syntax.location, "field '{}' has no value",
                 fields[llvm::find(operands, ExprId()) - operands.begin()].name);
  return build.add(ExprKind::Aggregate, id, syntax.location, std::move(operands));
}

/// Brackets make an array and braces a set, of the first element's type.
ExprId AggregateChecker::untypedAggregate(const ast::Expr &syntax) {
  auto refuse = [&] {
    diags.report(diag::TypeMismatch, syntax.location,
                 "the type of this value is not known here; write '(VALUE : TYPE)'");
    return ExprId();
  };
  if (syntax.operands.empty() || syntax.operands[0].kind == ast::Expr::Kind::Labelled)
    return refuse();
  std::vector<ExprId> operands = {check.exprs.infer(syntax.operands[0])};
  TypeId element = build.typeOf(operands[0]);
  bool holdsNumbers = element && model[element].kind == TypeKind::Int;
  if (holdsNumbers)
    element = IntType;
  for (const ast::Expr &other : llvm::drop_begin(syntax.operands))
    operands.push_back(check.exprs.value(other, element));
  Location location = syntax.location;
  if (llvm::is_contained(operands, ExprId()))
    return {};
  element = build.typeToHold(operands, element);
  if (syntax.kind == ast::Expr::Kind::Brackets)
    return build.add(
        ExprKind::Aggregate,
        build.arrayType(build.rangeType(0, operands.size() - 1, location), element, location),
        location, operands);
  if (holdsNumbers) {
    Interval span{INT64_MAX, INT64_MIN};
    for (ExprId operand : operands) {
      std::optional<int64_t> member = build.folder.foldScalar(operand);
      if (!member)
        return refuse();
      span = {std::min(span.low, *member), std::max(span.high, *member)};
    }
    element = build.rangeType(span.low, span.high, location);
  }
  return build.add(ExprKind::Aggregate, build.setType(build.ordinal(element, location), location),
                   location, operands);
}

ExprId AggregateChecker::contains(const ast::Expr &syntax) {
  const ast::Expr &sought = syntax.operands[0];
  const ast::Expr &within = syntax.operands[1];
  if (within.kind == ast::Expr::Kind::Braces || within.kind == ast::Expr::Kind::Brackets)
    return listedMembership(syntax, check.exprs.infer(sought));
  ExprId set = check.exprs.infer(within);
  if (set && model[build.typeOf(set)].kind != TypeKind::Set &&
      !check.lists.isList(build.typeOf(set))) {
    diags.report(diag::TypeMismatch, within.location, "expected a set or a list, found {}",
                 build.shown(build.typeOf(set)));
    set = {};
  }
  return build.add(
      ExprKind::Contains, BoolType, syntax.location,
      {check.exprs.value(sought, set ? model[build.typeOf(set)].element : TypeId()), set});
}

/// `x in {a, b}` is a set of x's type where that can hold the list, and else `x == a || x == b`.
ExprId AggregateChecker::listedMembership(const ast::Expr &syntax, ExprId element) {
  if (llvm::any_of(syntax.operands[1].operands,
                   [](const ast::Expr &each) { return each.kind == ast::Expr::Kind::Range; }))
    return check.pascal.membershipInRanges(syntax, element);
  TypeId type = build.typeOf(element);
  Location location = syntax.location;
  std::vector<ExprId> members;
  for (const ast::Expr &member : syntax.operands[1].operands)
    members.push_back(check.exprs.value(member, type));
  if (!element || llvm::is_contained(members, ExprId()))
    return {};
  auto isWithin = [&](ExprId member) {
    std::optional<int64_t> known = build.folder.foldScalar(member);
    return known ? valuesOf(model, type).contains(*known)
                 : sameType(model, build.typeOf(member), type);
  };
  if (model[type].isOrdinal() && model[type].size() <= MaxSetMembers &&
      llvm::all_of(members, isWithin))
    return build.add(ExprKind::Contains, BoolType, location,
                     {element, build.add(ExprKind::Aggregate, build.setType(type, location),
                                         location, members)});
  if (members.empty())
    return build.add(ExprKind::Literal, BoolType, location);
  auto equals = [&](ExprId member) {
    return build.add(ExprKind::Binary, BoolType, location, {build.copy(element), member}, 0,
                     Operator::Equal);
  };
  ExprId any = equals(members.front());
  for (ExprId member : llvm::drop_begin(members))
    any = build.add(ExprKind::Binary, BoolType, location, {any, equals(member)}, 0, Operator::Or);
  return any;
}

/// Fills an array of characters, padding it with spaces. Without one, Pascal's text is one
/// character or an array that just holds it.
ExprId AggregateChecker::characters(llvm::StringRef text, TypeId type, Location location) {
  if (!type || !holdsCharacters(model, type)) {
    if (text.size() == 1)
      return build.number(text.bytes_begin()[0], location);
    type = build.arrayType(build.rangeType(1, std::max<int64_t>(text.size(), 1), location),
                           build.rangeType(0, UINT8_MAX, location), location);
  }
  if (!type)
    return {};
  uint64_t size = model[model[type].index].size();
  if (text.size() > size) {
    diags.report(diag::TypeMismatch, location, "this text takes {} bytes, and {} holds {}",
                 text.size(), build.shown(type), size);
    return {};
  }
  std::vector<ExprId> operands;
  operands.reserve(size);
  for (uint64_t at = 0; at < size; ++at)
    operands.push_back(build.number(at < text.size() ? text.bytes_begin()[at] : ' ', location));
  return build.add(ExprKind::Aggregate, type, location, std::move(operands));
}

} // namespace ambit
