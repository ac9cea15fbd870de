#include "Parse/Check/Lists.h"

#include "IR/Lists.h"
#include "Parse/Check/Checker.h"

namespace ambit {

TypeId ListChecker::type(const ast::Expr &syntax) {
  Location where = syntax.operands[0].location;
  std::optional<int64_t> capacity = check.types.constantInteger(syntax.operands[0]);
  TypeId element = check.types.type(syntax.operands[1]);
  if (!capacity || !element)
    return {};
  if (*capacity < 1)
    diags.report(diag::BadValue, where, "a list needs room for at least one item");
  else if (*capacity > MaxListItems)
    diags.report(diag::TooLarge, where, "a list can have at most {} items, not {}", MaxListItems,
                 *capacity);
  else if (moduleOfType(model, element))
    diags.report(diag::TypeMismatch, syntax.location, "a list cannot hold modules; use an array");
  else
    return build.listType(*capacity, element, syntax.location);
  return {};
}

TypeId ListChecker::resized(TypeId list, uint64_t capacity, Location location) {
  TypeId element = model[list].element;
  uint64_t most = std::min<uint64_t>(MaxListItems, (MaxScalars - 1) / scalarCount(model, element));
  capacity = std::clamp<uint64_t>(capacity, 1, most);
  TypeId &known = resizedTypes[{element, capacity}];
  if (!known)
    known = build.listType(capacity, element, location);
  return known;
}

ExprId ListChecker::literal(const ast::Expr &syntax, TypeId type) {
  if (syntax.operands.size() > model[type].capacity) {
    diags.report(diag::BadValue, syntax.location, "{}",
                 tooManyItems(syntax.operands.size(), model[type].capacity));
    return {};
  }
  std::vector<ExprId> items;
  items.reserve(syntax.operands.size());
  for (const ast::Expr &each : syntax.operands)
    items.push_back(check.exprs.value(each, model[type].element));
  return build.add(ExprKind::Aggregate, type, syntax.location, std::move(items));
}

ExprId ListChecker::item(ExprId list, const ast::Expr &syntax) {
  TypeId type = build.typeOf(list);
  ExprId items = build.add(ExprKind::Member, model[type].fields[ItemsField].type,
                           model[list].location, {list}, ItemsField);
  ExprId index = check.exprs.value(syntax.operands[1], IntType);
  return build.add(ExprKind::Index, model[type].element, syntax.location, {items, index});
}

ExprId ListChecker::operand(const ast::Expr &syntax, TypeId like) {
  if (syntax.kind == ast::Expr::Kind::Brackets) {
    TypeId exact = resized(like, syntax.operands.size(), syntax.location);
    return exact ? literal(syntax, exact) : ExprId();
  }
  ExprId list = check.exprs.infer(syntax, like);
  if (!list || haveSameItems(model, build.typeOf(list), like))
    return list;
  Diagnostic &error =
      diags.report(diag::TypeMismatch, syntax.location, "expected a list of {}, found {}",
                   build.shown(model[like].element), build.shown(build.typeOf(list)));
  if (compatible(model, build.typeOf(list), model[like].element))
    error.note({}, "for a list of one item, write '[ITEM]'");
  return {};
}

/// The result has room for both, so `remove(l + [x], 0)` is no error. Storing it may be one.
ExprId ListChecker::join(const ast::Expr &syntax, TypeId like, ExprId checked, size_t side) {
  std::vector<ExprId> lists;
  uint64_t capacity = 0;
  for (auto [position, each] : llvm::enumerate(syntax.operands)) {
    lists.push_back(checked && position == side ? checked : operand(each, like));
    capacity += lists.back() ? model[build.typeOf(lists.back())].capacity : 0;
  }
  return build.add(ExprKind::Join, resized(like, capacity, syntax.location), syntax.location,
                   std::move(lists));
}

bool ListChecker::isBuiltIn(const ast::Expr &call) {
  const ast::Name &name = call.name();
  if (!dialect.hasLists || (!name.is("size") && !name.is("remove")))
    return false;
  const Symbol *declared = names.find(names.values, name);
  return !declared || declared->kind != Declares::Function;
}

ExprId ListChecker::builtIn(const ast::Expr &call, TypeId hint) {
  bool isSize = call.name().is("size");
  if (!build.checkCount(call.operands.size(), isSize ? 1 : 2, call.name().text, call.location, {}))
    return {};
  return isSize ? size(call) : remove(call, hint);
}

ExprId ListChecker::size(const ast::Expr &call) {
  ExprId whole = check.exprs.infer(call.operands[0]);
  if (!whole)
    return {};
  TypeId type = build.typeOf(whole);
  if (isList(type))
    return build.add(ExprKind::Member, model[type].fields[SizeField].type, call.location, {whole},
                     SizeField);
  if (model[type].kind == TypeKind::Set)
    return build.add(ExprKind::Count,
                     build.rangeType(0, model[model[type].element].size(), call.location),
                     call.location, {whole});
  diags.report(diag::TypeMismatch, call.operands[0].location, "expected a list or a set, found {}",
               build.shown(type));
  return {};
}

ExprId ListChecker::remove(const ast::Expr &call, TypeId hint) {
  const ast::Expr &first = call.operands[0];
  ExprId list = isList(hint) ? operand(first, hint) : check.exprs.infer(first);
  if (list && !isList(build.typeOf(list))) {
    diags.report(diag::TypeMismatch, first.location, "expected a list, found {}",
                 build.shown(build.typeOf(list)));
    list = {};
  }
  return build.add(ExprKind::Remove, build.typeOf(list), call.location,
                   {list, check.exprs.value(call.operands[1], IntType)});
}

} // namespace ambit
