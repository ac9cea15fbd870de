#include "IR/Walk.h"
#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void Checker::reportTooDeep(Location location) {
  if (!std::exchange(reportedTooDeep, true))
    diags.report(diag::TooLarge, location, "nesting is deeper than the limit of {} levels",
                 MaxNesting);
}

Block Checker::block(const ast::Block &syntax) {
  llvm::SaveAndRestore deeper(blockDepth, blockDepth + 1);
  if (blockDepth > MaxNesting && !syntax.empty()) {
    reportTooDeep(syntax.front().location);
    return {};
  }
  LocalScope scope(*this);
  Block result;
  append(syntax, result);
  return result;
}

void Checker::append(const ast::Block &syntax, Block &result) {
  for (const ast::Stmt &stmt : syntax) {
    switch (stmt.opens) {
    case ast::Stmt::Opens::Nothing: result.push_back(statement(stmt)); break;
    case ast::Stmt::Opens::Record: openRecord(stmt, result); break;
    case ast::Stmt::Opens::Declarations: openDeclarations(stmt, result); break;
    }
  }
}

StmtId Checker::statement(const ast::Stmt &syntax) {
  Stmt stmt{.kind = syntax.kind, .location = syntax.location};
  bool isOfCharts = syntax.kind >= StmtKind::Emit && syntax.kind <= StmtKind::Cancel;
  if (isOfCharts && body) {
    diags.report(diag::IllFormed, syntax.location,
                 "a module communicates only by 'output POINT.interaction'");
    return model.stmts.add({.kind = StmtKind::Cancel});
  }
  if (isOfCharts)
    requirePurity(syntax.location,
                  syntax.kind == StmtKind::Emit ? "emit anything" : "send or cancel an event");
  if (syntax.kind == StmtKind::Either || syntax.kind == StmtKind::ForOne)
    requirePurity(syntax.location, "make a choice");
  if (syntax.tag)
    stmt.tag = intern(syntax.tag.text);
  switch (syntax.kind) {
  case StmtKind::Declare: declaration(syntax, stmt); break;
  case StmtKind::Assign:
  case StmtKind::Update: assignment(syntax, stmt); break;
  case StmtKind::If:
  case StmtKind::While: stmt.operands = {value(syntax.operands[0], BoolType)}; [[fallthrough]];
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
    stmt.subject = callee(syntax.subject.names.front(), Kind::Procedure).index;
    stmt.operands = arguments(stmt.routine(), syntax.operands, syntax.location);
    if (stmt.routine() && !model[stmt.routine()].isPure())
      requirePurity(syntax.location, "call a procedure that is not 'pure'");
    break;
  case StmtKind::Return: returnValue(syntax, stmt); break;
  case StmtKind::All:
  case StmtKind::ForOne: quantifiedStatement(syntax, stmt); break;
  default: moduleStatement(syntax, stmt);
  }
  // Checks of whole routines still walk a body that has errors.
  if (stmt.kind == StmtKind::Call && !stmt.routine())
    stmt.kind = StmtKind::Cancel;
  for (ExprId &operand : stmt.operands)
    if (!operand)
      operand = add(ExprKind::Literal, BoolType, stmt.location, {}, true);
  return model.stmts.add(std::move(stmt));
}

void Checker::requirePurity(Location location, llvm::StringRef effect) {
  if (context.isFunction)
    diags.report(diag::Impure, location, "function '{}' cannot {}; make it a procedure",
                 model[context.routine].name, effect);
  else if (context.routine && model[context.routine].isPureProcedure)
    diags.report(diag::Impure, location, "'{}' is pure, so it cannot {}",
                 model[context.routine].name, effect);
}

void Checker::declaration(const ast::Stmt &syntax, Stmt &stmt) {
  const ast::Name &name = syntax.subject.names.front();
  const ast::Expr none;
  const ast::Expr &written = syntax.operands.empty() ? none : syntax.operands[0];
  bool isChosen = choiceOf(written).has_value();
  auto [type, initial] = typeAndValue(name, syntax.type, isChosen ? none : written);
  if (isChosen)
    initial = assigned(written, type);
  if (initial)
    stmt.operands = {initial};
  if (syntax.isConstant && syntax.operands.empty())
    diags.report(diag::Syntax, name.location, "constant '{}' needs a value", name.text);
  stmt.subject =
      declareLocal(name, type, Storage::Local, syntax.isConstant ? "a constant" : "").index;
}

void Checker::assignment(const ast::Stmt &syntax, Stmt &stmt) {
  ExprId target = place(syntax.operands[0]);
  if (syntax.kind == StmtKind::Assign || !target) {
    stmt.operands = {target, assigned(syntax.operands[1], typeOf(target))};
    return;
  }
  ExprId change = infer(syntax.operands[1], typeOf(target));
  stmt.op = operatorOn(syntax.op, target, change, syntax.location).value_or(syntax.op);
  stmt.operands = {target, change};
}

std::optional<ExprKind> Checker::choiceOf(const ast::Expr &syntax) {
  if (syntax.kind != ast::Expr::Kind::Name || dialect == Dialect::Pascal)
    return std::nullopt;
  const ast::Name &name = syntax.name();
  if ((!name.is("any") && !name.is("fresh")) || findLocal(name.text) || find(names.values, name) ||
      names.enumerators.contains(name.text))
    return std::nullopt;
  return name.is("any") ? ExprKind::Choice : ExprKind::Fresh;
}

ExprId Checker::assigned(const ast::Expr &syntax, TypeId type) {
  std::optional<ExprKind> kind = choiceOf(syntax);
  if (!kind)
    return value(syntax, type);
  requirePurity(syntax.location, kind == ExprKind::Fresh ? "make up a value" : "make a choice");
  if (!type)
    return {};
  bool isOpaque = model[type].kind == TypeKind::Opaque;
  if (kind == ExprKind::Fresh ? isOpaque : canBeChosen(model, type))
    return add(*kind, type, syntax.location);
  if (kind == ExprKind::Fresh)
    diags.report(diag::TypeMismatch, syntax.location,
                 "'fresh' needs an opaque type, not {}; for a choice among its values, write 'any'",
                 shown(type));
  else
    diags.report(diag::TypeMismatch, syntax.location, "'any' cannot choose a value of {}{}",
                 shown(type),
                 isOpaque ? "; write 'fresh'" : ", which holds opaque values, lists or modules");
  return {};
}

ExprId Checker::place(const ast::Expr &syntax) {
  ExprId expr = infer(syntax);
  if (!expr)
    return {};
  VariableId id = variableOfPlace(model, expr);
  if (!id) {
    diags.report(diag::ReadOnly, syntax.location, "only a variable can be changed");
    return {};
  }
  const Variable &variable = model[id];
  llvm::StringRef readOnlyAs = variable.storage == Storage::Sensor ? "a sensor" : "";
  if (auto local = readOnlyLocals.find(id); local != readOnlyLocals.end())
    readOnlyAs = local->second;
  if (body && llvm::is_contained(model[model[body].module].parameters, id))
    readOnlyAs = "a parameter of the module";
  if (!readOnlyAs.empty())
    diags
        .report(diag::ReadOnly, syntax.location, "'{}' is {}, so it cannot be changed",
                variable.name, readOnlyAs)
        .note(variable.location, "it is declared here");
  else if (variable.storage == Storage::State)
    requirePurity(syntax.location, fmt::format("change '{}'", variable.name));
  return expr;
}

void Checker::loop(const ast::Stmt &syntax, Stmt &stmt) {
  TypeId counter = syntax.type ? ordinal(type(syntax.type), syntax.type.location) : TypeId();
  bool isDeclared = dialect == Dialect::Pascal && !syntax.type;
  if (isDeclared)
    counter = pascalCounter(syntax.subject.names.front());
  if (syntax.operands.empty()) {
    if (counter)
      for (int64_t bound : {model[counter].low, model[counter].high})
        stmt.operands.push_back(add(ExprKind::Literal,
                                    model[counter].kind == TypeKind::Int ? IntType : counter,
                                    syntax.type.location, {}, bound));
  } else if (syntax.type || isDeclared) {
    stmt.operands = {value(syntax.operands[0], counter), value(syntax.operands[1], counter)};
  } else if (auto [first, last] = pair(syntax.operands[0], syntax.operands[1], {}); first) {
    counter = model[typeOf(first)].kind == TypeKind::Int
                  ? IntType
                  : ordinal(typeOf(first), syntax.operands[0].location);
    stmt.operands = {first, counter ? require(last, counter) : ExprId()};
  }
  LocalScope scope(*this);
  stmt.subject =
      declareLocal(syntax.subject.names.front(), counter, Storage::Local, "a loop's counter").index;
  stmt.blocks = {block(syntax.blocks[0])};
}

void Checker::emit(const ast::Stmt &syntax, Stmt &stmt) {
  if (syntax.isProse) {
    llvm::StringRef text = syntax.subject.names.front().text;
    EventId &id = proseOutputs[text];
    if (!id)
      id = model.events.add({.name = text.str(),
                             .kind = EventKind::Output,
                             .isProse = true,
                             .location = syntax.location});
    stmt.subject = id.index;
    return;
  }
  if (syntax.kind == StmtKind::Send)
    stmt.operands = {syntax.delay ? delay(syntax.delay)
                                  : add(ExprKind::Literal, IntType, syntax.location)};
  EventId id = findEvent(syntax.subject, syntax.kind == StmtKind::Emit);
  stmt.subject = id.index;
  bool isKnown = id && checkCount(syntax.operands.size(), model[id].parameters.size(),
                                  model[id].name, syntax.location, model[id].location);
  for (auto [position, argument] : llvm::enumerate(syntax.operands)) {
    TypeId type = isKnown ? model[id].parameters[position].type : TypeId();
    bool isAny = argument.kind == ast::Expr::Kind::Name && argument.name().is("any") &&
                 (!id || model[id].kind == EventKind::Output);
    stmt.operands.push_back(isAny ? add(ExprKind::Any, type, argument.location)
                                  : value(argument, type));
  }
}

void Checker::returnValue(const ast::Stmt &syntax, Stmt &stmt) {
  if (!context.routine)
    diags.report(diag::IllFormed, syntax.location, "'return' is outside a function or procedure");
  else if (context.isFunction == syntax.operands.empty())
    diags.report(diag::TypeMismatch, syntax.location, "'{}' {} return a value",
                 model[context.routine].name, context.isFunction ? "must" : "cannot");
  else if (context.isFunction)
    stmt.operands = {value(syntax.operands[0], model[context.routine].result)};
}

} // namespace ambit
