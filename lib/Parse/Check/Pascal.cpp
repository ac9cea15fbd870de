#include "Parse/Check/Pascal.h"

#include "IR/Walk.h"
#include "Parse/Check/Checker.h"

#include <llvm/ADT/StringSwitch.h>

namespace ambit {
namespace {

bool isNeverNegative(const Model &model, ExprId id) {
  const Expr &expr = model[id];
  auto holdsFor = [&](ExprId each) { return isNeverNegative(model, each); };
  switch (expr.kind) {
  case ExprKind::Literal: return expr.value >= 0;
  case ExprKind::Constant: return holdsFor(model[expr.constant()].value);
  case ExprKind::Binary:
    return expr.op != Operator::Subtract && llvm::all_of(expr.operands, holdsFor);
  default: return model[expr.type].low >= 0;
  }
}

} // namespace

bool PascalChecker::refuseLeftOut(const ast::Name &name) {
  if (!dialect.hasPascalNames)
    return false;
  auto feature = llvm::StringSwitch<llvm::StringRef>(names.key(name.text))
                     .Cases("real", "sin", "cos", "exp", "ln", "real numbers")
                     .Cases("sqrt", "arctan", "trunc", "round", "real numbers")
                     .Cases("new", "dispose", "nil", "pointers")
                     .Cases("read", "readln", "write", "writeln", "text", "eof", "files")
                     .Cases("pack", "unpack", "'pack' and 'unpack'")
                     .Default("");
  if (!feature.empty())
    diags.report(diag::Unsupported, name.location, "'{}' cannot be used: {} are not supported",
                 name.text, feature);
  return !feature.empty();
}

TypeId PascalChecker::standardType(const ast::Name &name) {
  if (!dialect.hasPascalNames)
    return {};
  std::string word = names.key(name.text);
  return word == "integer"   ? IntType
         : word == "boolean" ? BoolType
         : word == "char"    ? build.rangeType(0, UINT8_MAX, name.location)
                             : TypeId();
}

std::optional<ExprId> PascalChecker::standardValue(const ast::Name &name,
                                                   llvm::ArrayRef<ast::Expr> arguments,
                                                   Location location) {
  if (!dialect.hasPascalNames)
    return std::nullopt;
  std::string word = names.key(name.text);
  if (refuseLeftOut(name))
    return ExprId();
  if (arguments.empty() && (word == "true" || word == "false"))
    return build.add(ExprKind::Literal, BoolType, location, {}, word == "true");
  if (arguments.empty() && word == "maxint")
    return build.number(INT32_MAX, location);
  constexpr llvm::StringLiteral Functions[] = {"ord", "succ", "pred", "chr", "odd", "sqr", "abs"};
  if (!llvm::is_contained(Functions, word))
    return std::nullopt;
  if (!build.checkCount(arguments.size(), 1, name.text, location, {}))
    return ExprId();
  ExprId x = check.exprs.infer(arguments[0]);
  if (!x || !build.ordinal(build.typeOf(x), arguments[0].location))
    return ExprId();
  if (word == "ord")
    return ordinalNumber(x, location);
  if (word == "succ" || word == "pred")
    return neighbour(x, word == "succ" ? Operator::Add : Operator::Subtract, location);
  x = build.require(x, IntType);
  if (word == "chr")
    return x;
  if (word == "sqr")
    return build.operation(Operator::Multiply, x, build.copy(x), location);
  if (word == "odd")
    return build.operation(
        Operator::NotEqual,
        build.operation(Operator::Remainder, x, build.number(2, location), location),
        build.number(0, location), location);
  return build.add(
      ExprKind::Conditional, IntType, location,
      {build.operation(Operator::Less, x, build.number(0, location), location),
       build.add(ExprKind::Unary, IntType, location, {build.copy(x)}, 0, Operator::Negate),
       build.copy(x)});
}

/// The IR has no conversions, so this looks the value up in a constant array.
ExprId PascalChecker::ordinalNumber(ExprId operand, Location location) {
  TypeId type = build.typeOf(operand);
  if (model[type].kind == TypeKind::Int)
    return operand;
  std::vector<ExprId> numbers;
  for (int64_t position = 0; position <= model[type].high; ++position)
    numbers.push_back(build.number(position, location));
  TypeId range = build.rangeType(0, model[type].high, location);
  return build.add(
      ExprKind::Index, range, location,
      {build.add(ExprKind::Aggregate, build.arrayType(type, range, location), location, numbers),
       operand});
}

ExprId PascalChecker::neighbour(ExprId operand, Operator direction, Location location) {
  TypeId type = build.typeOf(operand);
  ExprId next = build.operation(direction, ordinalNumber(operand, location),
                                build.number(1, location), location);
  if (model[type].kind == TypeKind::Int)
    return next;
  std::vector<ExprId> values;
  for (int64_t position = 0; position <= model[type].high; ++position)
    values.push_back(build.add(ExprKind::Literal, type, location, {}, position));
  TypeId table = build.arrayType(build.rangeType(0, model[type].high, location), type, location);
  return build.add(ExprKind::Index, type, location,
                   {build.add(ExprKind::Aggregate, table, location, values), next});
}

ExprId PascalChecker::modulo(const ast::Expr &syntax) {
  Location location = syntax.location;
  ExprId left = check.exprs.value(syntax.operands[0], IntType);
  ExprId right = check.exprs.value(syntax.operands[1], IntType);
  ExprId remainder = build.operation(Operator::Remainder, left, right, location);
  if (!remainder || isNeverNegative(model, left))
    return remainder;
  return build.operation(Operator::Remainder,
                         build.operation(Operator::Add, remainder, build.copy(right), location),
                         build.copy(right), location);
}

ExprId PascalChecker::subset(ExprId smaller, ExprId larger, Location location) {
  if (!build.operatorOn(Operator::Equal, smaller, larger, location))
    return {};
  TypeId type = build.typeOf(smaller);
  return build.operation(
      Operator::Equal,
      build.add(ExprKind::Binary, type, location, {smaller, larger}, 0, Operator::Without),
      build.add(ExprKind::Aggregate, type, location), location);
}

ExprId PascalChecker::membershipInRanges(const ast::Expr &syntax, ExprId element) {
  Location location = syntax.location;
  auto compare = [&](Operator op, const ast::Expr &other) {
    ExprId bound = check.exprs.value(other, build.typeOf(element));
    return build.operatorOn(op, element, bound, location)
               ? build.operation(op, build.copy(element), bound, location)
               : ExprId();
  };
  std::optional<ExprId> any;
  for (const ast::Expr &member : syntax.operands[1].operands) {
    ExprId holds = member.kind != ast::Expr::Kind::Range
                       ? compare(Operator::Equal, member)
                       : compare(Operator::GreaterEqual, member.operands[0]);
    if (member.kind == ast::Expr::Kind::Range)
      holds = build.operation(Operator::And, holds,
                              compare(Operator::LessEqual, member.operands[1]), location);
    any = any ? build.operation(Operator::Or, *any, holds, location) : holds;
  }
  return any.value_or(ExprId());
}

void PascalChecker::appendRange(const ast::Expr &syntax, TypeId element,
                                std::vector<ExprId> &members) {
  ExprId bounds[] = {check.exprs.value(syntax.operands[0], element),
                     check.exprs.value(syntax.operands[1], element)};
  if (!bounds[0] || !bounds[1])
    return members.push_back({});
  std::optional<int64_t> low = build.folder.foldScalar(bounds[0]);
  std::optional<int64_t> high = build.folder.foldScalar(bounds[1]);
  if (!low || !high) {
    diags.report(diag::Unsupported, syntax.location,
                 "a range in a set needs constant bounds, except after 'in'");
    return members.push_back({});
  }
  if (*low <= *high && !(build.fits(bounds[0], element) && build.fits(bounds[1], element)))
    return members.push_back({});
  TypeId type = model[element].kind == TypeKind::Int ? IntType : element;
  for (int64_t member = *low; member <= *high; ++member)
    members.push_back(build.add(ExprKind::Literal, type, syntax.location, {}, member));
}

/// The loop counts in a new local of the variable's type: after it, the variable is undefined.
TypeId PascalChecker::counterType(const ast::Name &name) {
  ExprId counter = check.stmts.place(ast::Expr::naming(name));
  if (!counter)
    return {};
  if (VariableId id = variableOfPlace(model, counter); model[id].storage == Storage::State)
    stateCounters.emplace(id, name.location);
  return build.ordinal(build.typeOf(counter), name.location);
}

void PascalChecker::checkCounters() {
  for (const Routine &routine : model.routines)
    walkExprs(model, routine.body, [&](ExprId id) {
      if (model[id].kind != ExprKind::Variable)
        return;
      if (auto loop = stateCounters.extract(model[id].variable()))
        diags
            .report(diag::Unsupported, loop.mapped(),
                    "a routine uses '{}', so a loop cannot count in it; declare a local",
                    model[loop.key()].name)
            .note(model[id].location, "it is used here");
    });
}

/// `with`: its record is chosen on entry, so indices that could change are saved.
void PascalChecker::openRecord(const ast::Stmt &syntax, Block &result) {
  ExprId record = check.exprs.infer(syntax.operands[0]);
  if (record && model[build.typeOf(record)].kind != TypeKind::Record) {
    diags.report(diag::TypeMismatch, model[record].location, "expected a record, found {}",
                 build.shown(build.typeOf(record)));
    record = {};
  }
  if (!record)
    return;
  Location location = model[record].location;
  for (ExprId part = record; !model[part].operands.empty(); part = model[part].operands[0]) {
    ExprId index = model[part].kind == ExprKind::Index ? model[part].operands[1] : ExprId();
    if (!index || build.folder.foldScalar(index))
      continue;
    VariableId saved = model.variables.add({.name = fmt::format("index {}", ++temporaries),
                                            .type = build.typeOf(index),
                                            .storage = Storage::Local,
                                            .location = location});
    result.push_back(model.stmts.add({.kind = StmtKind::Declare,
                                      .subject = saved.index,
                                      .operands = {index},
                                      .location = location}));
    ExprId read = build.add(ExprKind::Variable, build.typeOf(index), location, {}, saved.index);
    model[part].operands[1] = read;
  }
  LocalScope scope(names);
  std::vector<Field> members = model[build.typeOf(record)].fields;
  for (auto [position, field] : llvm::enumerate(members))
    if (ExprId alias = build.add(ExprKind::Member, field.type, location, {record}, position))
      context.locals.push({.name = names.keep(field.name), .field = alias}, dialect);
  check.stmts.append(syntax.blocks[0], result);
}

/// The constants, types and routines of a block move out to the body, under longer names.
void PascalChecker::openDeclarations(const ast::Stmt &syntax, Block &result) {
  names.withinScope([&] {
    names.prefix += syntax.subject.names.front().text.str() + "_";
    auto hide = [&](llvm::StringRef name, Location location) {
      // A function's result has the function's name, which must stay callable.
      Symbol &symbol = names.shadow(names.values, names.key(name));
      if (!context.routine || symbol.kind != Declares::Function ||
          symbol.index != context.routine.index)
        symbol = {.kind = Declares::Variable, .location = location, .isOuterLocal = true};
    };
    for (const Local &local : context.locals.all())
      hide(local.name, model[local.variable].location);
    for (const ast::Stmt &stmt : syntax.blocks[0])
      if (stmt.kind == StmtKind::Declare)
        hide(stmt.subject.names.front().text, stmt.location);
    check.decls.introduce(addressesOf(syntax.declarations));
    check.decls.defineAll();
    check.stmts.append(syntax.blocks[0], result);
  });
}

} // namespace ambit
