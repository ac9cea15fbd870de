#include "Parse/Check/Statements.h"

#include "IR/Lists.h"
#include "IR/Walk.h"
#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

Block StmtChecker::block(const ast::Block &syntax) {
  llvm::SaveAndRestore deeper(blockDepth, blockDepth + 1);
  if (blockDepth > MaxNesting && !syntax.empty()) {
    build.reportTooDeep(syntax.front().location);
    return {};
  }
  LocalScope scope(names);
  Block result;
  append(syntax, result);
  return result;
}

void StmtChecker::append(const ast::Block &syntax, Block &result) {
  for (const ast::Stmt &stmt : syntax) {
    size_t waiting = check.random.waiting(), position = result.size();
    switch (stmt.opens) {
    case ast::Stmt::Opens::Nothing: result.push_back(statement(stmt)); break;
    case ast::Stmt::Opens::Record: check.pascal.openRecord(stmt, result); break;
    case ast::Stmt::Opens::Declarations: check.pascal.openDeclarations(stmt, result); break;
    }
    check.random.chooseBefore(waiting, result, position);
  }
}

StmtId StmtChecker::statement(const ast::Stmt &syntax) {
  Stmt stmt{.kind = syntax.kind, .location = syntax.location};
  bool isOfCharts = syntax.kind >= StmtKind::Emit && syntax.kind <= StmtKind::Cancel;
  if (isOfCharts && body) {
    diags.report(diag::IllFormed, syntax.location,
                 "a module communicates only by 'output POINT.interaction'");
    return model.stmts.add({.kind = StmtKind::Cancel});
  }
  if (isOfCharts)
    names.requirePurity(syntax.location, syntax.kind == StmtKind::Emit ? "emit anything"
                                                                       : "send or cancel an event");
  if (syntax.kind == StmtKind::Either || syntax.kind == StmtKind::ForOne)
    names.requirePurity(syntax.location, "make a choice");
  // An instance withdraws only its own sends, with a tag or without.
  if (syntax.kind == StmtKind::Send || syntax.kind == StmtKind::Cancel) {
    stmt.tag = build.intern(names.qualified(syntax.tag.text));
    if (names.index)
      names.index->mention(NameKind::Tag, syntax.tag,
                           context.instance ? context.instance->syntax->root.name.location
                                            : model.location);
  }
  switch (syntax.kind) {
  case StmtKind::Declare: declaration(syntax, stmt); break;
  case StmtKind::Assign:
  case StmtKind::Update: assignment(syntax, stmt); break;
  case StmtKind::If:
  case StmtKind::While:
    stmt.operands = {check.exprs.value(syntax.operands[0], BoolType)};
    [[fallthrough]];
  case StmtKind::Either:
    for (const ast::Block &branch : syntax.blocks)
      stmt.blocks.push_back(block(branch));
    break;
  case StmtKind::For:
  case StmtKind::ForDown: loop(syntax, stmt); break;
  case StmtKind::Emit:
  case StmtKind::Send: emit(syntax, stmt); break;
  case StmtKind::Cancel:
  case StmtKind::Unbound:
  case StmtKind::Fail: break;
  case StmtKind::Call:
    stmt.subject = check.exprs.callee(syntax.subject.names.front(), Declares::Procedure).index;
    stmt.operands = check.exprs.arguments(stmt.routine(), syntax.operands, syntax.location);
    if (stmt.routine() && !model[stmt.routine()].isPure())
      names.requirePurity(syntax.location, "call a procedure that is not 'pure'");
    break;
  case StmtKind::Return: returnValue(syntax, stmt); break;
  case StmtKind::All:
  case StmtKind::ForOne: check.modules.quantifiedStatement(syntax, stmt); break;
  default: check.modules.moduleStatement(syntax, stmt);
  }
  // Checks of whole routines still walk a body that has errors.
  if (stmt.kind == StmtKind::Call && !stmt.routine())
    stmt.kind = StmtKind::Cancel;
  for (ExprId &operand : stmt.operands)
    if (!operand)
      operand = build.add(ExprKind::Literal, BoolType, stmt.location, {}, true);
  return model.stmts.add(std::move(stmt));
}

void StmtChecker::declaration(const ast::Stmt &syntax, Stmt &stmt) {
  const ast::Name &name = syntax.subject.names.front();
  const ast::Expr none;
  const ast::Expr &written = syntax.operands.empty() ? none : syntax.operands[0];
  bool isChosen = choiceOf(written).has_value();
  auto [type, initial] = check.decls.typeAndValue(name, syntax.type, isChosen ? none : written);
  if (isChosen)
    initial = assigned(written, type);
  if (initial)
    stmt.operands = {initial};
  if (syntax.isConstant && syntax.operands.empty())
    diags.report(diag::Syntax, name.location, "constant '{}' needs a value", name.text);
  stmt.subject =
      names.declareLocal(name, type, Storage::Local, syntax.isConstant ? "a constant" : "").index;
}

void StmtChecker::assignment(const ast::Stmt &syntax, Stmt &stmt) {
  ExprId target = place(syntax.operands[0]);
  if (syntax.kind == StmtKind::Assign || !target) {
    stmt.operands = {target, assigned(syntax.operands[1], build.typeOf(target))};
    return;
  }
  if (syntax.op == Operator::Add && check.lists.isList(build.typeOf(target))) {
    stmt.operands = {target, check.lists.operand(syntax.operands[1], build.typeOf(target))};
    return;
  }
  ExprId change = check.exprs.infer(syntax.operands[1], build.typeOf(target));
  stmt.op = build.operatorOn(syntax.op, target, change, syntax.location).value_or(syntax.op);
  stmt.operands = {target, change};
}

std::optional<ExprKind> StmtChecker::choiceOf(const ast::Expr &syntax) {
  if (syntax.kind != ast::Expr::Kind::Name || !dialect.hasChoices)
    return std::nullopt;
  const ast::Name &name = syntax.name();
  if ((!name.is("any") && !name.is("fresh")) || names.findLocal(name.text) ||
      names.find(names.values, name) || names.enumerators.contains(name.text))
    return std::nullopt;
  return name.is("any") ? ExprKind::Choice : ExprKind::Fresh;
}

ExprId StmtChecker::assigned(const ast::Expr &syntax, TypeId type) {
  std::optional<ExprKind> kind = choiceOf(syntax);
  if (!kind)
    return check.exprs.value(syntax, type);
  names.requirePurity(syntax.location,
                      kind == ExprKind::Fresh ? "make up a value" : "make a choice");
  if (!type)
    return {};
  bool isOpaque = model[type].kind == TypeKind::Opaque;
  if (kind == ExprKind::Fresh ? isOpaque : canBeChosen(model, type))
    return build.add(*kind, type, syntax.location);
  if (kind == ExprKind::Fresh)
    diags.report(diag::TypeMismatch, syntax.location,
                 "'fresh' needs an opaque type, not {}; for a choice among its values, write 'any'",
                 build.shown(type));
  else
    diags.report(diag::TypeMismatch, syntax.location, "'any' cannot choose a value of {}{}",
                 build.shown(type),
                 isOpaque ? "; write 'fresh'" : ", which holds opaque values, lists or modules");
  return {};
}

ExprId StmtChecker::place(const ast::Expr &syntax) {
  ExprId expr = check.exprs.infer(syntax);
  if (!expr)
    return {};
  VariableId id = variableOfPlace(model, expr);
  if (!id || listOfSize(model, model[expr])) {
    diags.report(diag::ReadOnly, syntax.location, "only a variable can be changed");
    return {};
  }
  const Variable &variable = model[id];
  llvm::StringRef readOnlyAs = variable.storage == Storage::Sensor ? "a sensor" : "";
  if (auto local = names.readOnlyLocals.find(id); local != names.readOnlyLocals.end())
    readOnlyAs = local->second;
  if (body && llvm::is_contained(model[model[body].module].parameters, id))
    readOnlyAs = "a parameter of the module";
  if (!readOnlyAs.empty())
    diags
        .report(diag::ReadOnly, syntax.location, "'{}' is {}, so it cannot be changed",
                variable.name, readOnlyAs)
        .note(variable.location, "it is declared here");
  else if (variable.storage == Storage::State)
    names.requirePurity(syntax.location, fmt::format("change '{}'", variable.name));
  return expr;
}

void StmtChecker::loop(const ast::Stmt &syntax, Stmt &stmt) {
  TypeId counter =
      syntax.type ? build.ordinal(check.types.type(syntax.type), syntax.type.location) : TypeId();
  bool isDeclared = dialect.countsInVariables && !syntax.type;
  if (isDeclared)
    counter = check.pascal.counterType(syntax.subject.names.front());
  if (syntax.operands.empty()) {
    if (counter)
      for (int64_t bound : {model[counter].low, model[counter].high})
        stmt.operands.push_back(build.add(ExprKind::Literal,
                                          model[counter].kind == TypeKind::Int ? IntType : counter,
                                          syntax.type.location, {}, bound));
  } else if (syntax.type || isDeclared) {
    stmt.operands = {check.exprs.value(syntax.operands[0], counter),
                     check.exprs.value(syntax.operands[1], counter)};
  } else if (auto [first, last] = check.exprs.pair(syntax.operands[0], syntax.operands[1], {});
             first) {
    counter = model[build.typeOf(first)].kind == TypeKind::Int
                  ? build.typeToHold({first, last}, IntType)
                  : build.ordinal(build.typeOf(first), syntax.operands[0].location);
    stmt.operands = {first, counter ? build.require(last, counter) : ExprId()};
  }
  LocalScope scope(names);
  stmt.subject =
      names.declareLocal(syntax.subject.names.front(), counter, Storage::Local, "a loop's counter")
          .index;
  stmt.blocks = {block(syntax.blocks[0])};
}

void StmtChecker::emit(const ast::Stmt &syntax, Stmt &stmt) {
  if (syntax.isProse) {
    stmt.subject = chart.observation(syntax.subject.names.front().text, syntax.location).index;
    return;
  }
  if (syntax.kind == StmtKind::Send)
    stmt.operands = {syntax.delay ? check.exprs.delay(syntax.delay)
                                  : build.add(ExprKind::Literal, IntType, syntax.location)};
  EventId id = chart.findEvent(syntax.subject, syntax.kind == StmtKind::Emit);
  stmt.subject = id.index;
  bool isKnown = id && build.checkCount(syntax.operands.size(), model[id].parameters.size(),
                                        model[id].name, syntax.location, model[id].location);
  for (auto [position, argument] : llvm::enumerate(syntax.operands)) {
    TypeId type = isKnown ? model[id].parameters[position].type : TypeId();
    bool isAny = argument.kind == ast::Expr::Kind::Name && argument.name().is("any") &&
                 (!id || model[id].kind == EventKind::Output);
    stmt.operands.push_back(isAny ? build.add(ExprKind::Any, type, argument.location)
                                  : check.exprs.value(argument, type));
  }
}

void StmtChecker::returnValue(const ast::Stmt &syntax, Stmt &stmt) {
  if (!context.routine)
    diags.report(diag::IllFormed, syntax.location, "'return' is outside a function or procedure");
  else if (context.isFunction == syntax.operands.empty())
    diags.report(diag::TypeMismatch, syntax.location, "'{}' {} return a value",
                 model[context.routine].name, context.isFunction ? "must" : "cannot");
  else if (context.isFunction)
    stmt.operands = {check.exprs.value(syntax.operands[0], model[context.routine].result)};
}

} // namespace ambit
