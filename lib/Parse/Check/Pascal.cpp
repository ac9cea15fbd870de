// What Pascal has and the IR lacks, put in the IR's terms.
#include "IR/Walk.h"
#include "Parse/Check/Checker.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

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

bool Checker::refuseLeftOut(const ast::Name &name) {
  if (dialect != Dialect::Pascal)
    return false;
  auto feature = llvm::StringSwitch<llvm::StringRef>(key(name.text))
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

TypeId Checker::pascalType(const ast::Name &name) {
  std::string word = key(name.text);
  return word == "integer"   ? IntType
         : word == "boolean" ? BoolType
         : word == "char"    ? rangeType(0, UINT8_MAX, name.location)
                             : TypeId();
}

ExprId Checker::operation(Operator op, ExprId left, ExprId right, Location location) {
  return add(ExprKind::Binary, op >= Operator::Equal ? BoolType : IntType, location, {left, right},
             0, op);
}

std::optional<ExprId> Checker::pascalBuiltIn(const ast::Name &name,
                                             llvm::ArrayRef<ast::Expr> arguments,
                                             Location location) {
  std::string word = key(name.text);
  if (refuseLeftOut(name))
    return ExprId();
  if (arguments.empty() && (word == "true" || word == "false"))
    return add(ExprKind::Literal, BoolType, location, {}, word == "true");
  if (arguments.empty() && word == "maxint")
    return number(INT32_MAX, location);
  constexpr llvm::StringLiteral Functions[] = {"ord", "succ", "pred", "chr", "odd", "sqr", "abs"};
  if (!llvm::is_contained(Functions, word))
    return std::nullopt;
  if (!checkCount(arguments.size(), 1, name.text, location, {}))
    return ExprId();
  ExprId x = infer(arguments[0]);
  if (!x || !ordinal(typeOf(x), arguments[0].location))
    return ExprId();
  if (word == "ord")
    return ordinalNumber(x, location);
  if (word == "succ" || word == "pred")
    return neighbour(x, word == "succ" ? Operator::Add : Operator::Subtract, location);
  x = require(x, IntType);
  if (word == "chr")
    return x;
  if (word == "sqr")
    return operation(Operator::Multiply, x, copy(x), location);
  if (word == "odd")
    return operation(Operator::NotEqual,
                     operation(Operator::Remainder, x, number(2, location), location),
                     number(0, location), location);
  return add(ExprKind::Conditional, IntType, location,
             {operation(Operator::Less, x, number(0, location), location),
              add(ExprKind::Unary, IntType, location, {copy(x)}, 0, Operator::Negate), copy(x)});
}

/// The IR has no conversions, so this looks the value up in a constant array.
ExprId Checker::ordinalNumber(ExprId operand, Location location) {
  TypeId type = typeOf(operand);
  if (model[type].kind == TypeKind::Int)
    return operand;
  std::vector<ExprId> numbers;
  for (int64_t position = 0; position <= model[type].high; ++position)
    numbers.push_back(number(position, location));
  TypeId range = rangeType(0, model[type].high, location);
  return add(
      ExprKind::Index, range, location,
      {add(ExprKind::Aggregate, arrayType(type, range, location), location, numbers), operand});
}

ExprId Checker::neighbour(ExprId operand, Operator direction, Location location) {
  TypeId type = typeOf(operand);
  ExprId next =
      operation(direction, ordinalNumber(operand, location), number(1, location), location);
  if (model[type].kind == TypeKind::Int)
    return next;
  std::vector<ExprId> values;
  for (int64_t position = 0; position <= model[type].high; ++position)
    values.push_back(add(ExprKind::Literal, type, location, {}, position));
  TypeId table = arrayType(rangeType(0, model[type].high, location), type, location);
  return add(ExprKind::Index, type, location,
             {add(ExprKind::Aggregate, table, location, values), next});
}

ExprId Checker::modulo(const ast::Expr &syntax) {
  Location location = syntax.location;
  ExprId left = value(syntax.operands[0], IntType);
  ExprId right = value(syntax.operands[1], IntType);
  ExprId remainder = operation(Operator::Remainder, left, right, location);
  if (!remainder || isNeverNegative(model, left))
    return remainder;
  return operation(Operator::Remainder, operation(Operator::Add, remainder, copy(right), location),
                   copy(right), location);
}

ExprId Checker::subset(ExprId smaller, ExprId larger, Location location) {
  if (!operatorOn(Operator::Equal, smaller, larger, location))
    return {};
  TypeId type = typeOf(smaller);
  return operation(Operator::Equal,
                   add(ExprKind::Binary, type, location, {smaller, larger}, 0, Operator::Without),
                   add(ExprKind::Aggregate, type, location), location);
}

ExprId Checker::membershipInRanges(const ast::Expr &syntax, ExprId element) {
  Location location = syntax.location;
  auto compare = [&](Operator op, const ast::Expr &other) {
    ExprId bound = value(other, typeOf(element));
    return operatorOn(op, element, bound, location) ? operation(op, copy(element), bound, location)
                                                    : ExprId();
  };
  std::optional<ExprId> any;
  for (const ast::Expr &member : syntax.operands[1].operands) {
    ExprId holds = member.kind != ast::Expr::Kind::Range
                       ? compare(Operator::Equal, member)
                       : compare(Operator::GreaterEqual, member.operands[0]);
    if (member.kind == ast::Expr::Kind::Range)
      holds = operation(Operator::And, holds, compare(Operator::LessEqual, member.operands[1]),
                        location);
    any = any ? operation(Operator::Or, *any, holds, location) : holds;
  }
  return any.value_or(ExprId());
}

void Checker::appendRange(const ast::Expr &syntax, TypeId element, std::vector<ExprId> &members) {
  ExprId bounds[] = {value(syntax.operands[0], element), value(syntax.operands[1], element)};
  if (!bounds[0] || !bounds[1])
    return members.push_back({});
  std::optional<int64_t> low = folder.foldScalar(bounds[0]);
  std::optional<int64_t> high = folder.foldScalar(bounds[1]);
  if (!low || !high) {
    diags.report(diag::Unsupported, syntax.location,
                 "a range in a set needs constant bounds, except after 'in'");
    return members.push_back({});
  }
  if (*low <= *high && !(fits(bounds[0], element) && fits(bounds[1], element)))
    return members.push_back({});
  TypeId type = model[element].kind == TypeKind::Int ? IntType : element;
  for (int64_t member = *low; member <= *high; ++member)
    members.push_back(add(ExprKind::Literal, type, syntax.location, {}, member));
}

/// The loop counts in a new local of the variable's type: after it, the variable is undefined.
TypeId Checker::pascalCounter(const ast::Name &name) {
  ExprId counter = place(ast::Expr::naming(name));
  if (!counter)
    return {};
  if (VariableId id = variableOfPlace(model, counter); model[id].storage == Storage::State)
    stateCounters.emplace(id, name.location);
  return ordinal(typeOf(counter), name.location);
}

/// `with`: its record is chosen on entry, so indices that could change are saved.
void Checker::openRecord(const ast::Stmt &syntax, Block &result) {
  ExprId record = infer(syntax.operands[0]);
  if (record && model[typeOf(record)].kind != TypeKind::Record) {
    diags.report(diag::TypeMismatch, model[record].location, "expected a record, found {}",
                 shown(typeOf(record)));
    record = {};
  }
  if (!record)
    return;
  Location location = model[record].location;
  for (ExprId part = record; !model[part].operands.empty(); part = model[part].operands[0]) {
    ExprId index = model[part].kind == ExprKind::Index ? model[part].operands[1] : ExprId();
    if (!index || folder.foldScalar(index))
      continue;
    VariableId saved = model.variables.add({.name = fmt::format("index {}", ++temporaries),
                                            .type = typeOf(index),
                                            .storage = Storage::Local,
                                            .location = location});
    result.push_back(model.stmts.add({.kind = StmtKind::Declare,
                                      .subject = saved.index,
                                      .operands = {index},
                                      .location = location}));
    ExprId read = add(ExprKind::Variable, typeOf(index), location, {}, saved.index);
    model[part].operands[1] = read;
  }
  LocalScope scope(*this);
  std::vector<Field> members = model[typeOf(record)].fields;
  for (auto [position, field] : llvm::enumerate(members))
    if (ExprId alias = add(ExprKind::Member, field.type, location, {record}, position))
      context.locals.push({.name = keptNames.insert(field.name).first->first(), .field = alias},
                          dialect);
  append(syntax.blocks[0], result);
}

/// The constants, types and routines of a block move out to the body, under longer names.
void Checker::openDeclarations(const ast::Stmt &syntax, Block &result) {
  withinScope([&] {
    names.prefix += syntax.subject.names.front().text.str() + "_";
    auto hide = [&](llvm::StringRef name, Location location) {
      // A function's result has the function's name, which must stay callable.
      Symbol &symbol = names.shadow(names.values, key(name));
      if (!context.routine || symbol.kind != Kind::Function ||
          symbol.index != context.routine.index)
        symbol = {.kind = Kind::Variable, .location = location, .isOuterLocal = true};
    };
    for (const Local &local : context.locals.all())
      hide(local.name, model[local.variable].location);
    for (const ast::Stmt &stmt : syntax.blocks[0])
      if (stmt.kind == StmtKind::Declare)
        hide(stmt.subject.names.front().text, stmt.location);
    declare(addressesOf(syntax.declarations));
    append(syntax.blocks[0], result);
  });
}

} // namespace ambit
