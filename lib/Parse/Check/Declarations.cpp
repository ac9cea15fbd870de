// Declarations at model level. Each is checked when it is first needed.
#include "IR/Calls.h"
#include "IR/Walk.h"
#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void Checker::declare(llvm::ArrayRef<const ast::Declaration *> declarations,
                      llvm::function_ref<void()> afterConstants) {
  std::vector<Symbol *> symbols;
  for (const ast::Declaration *syntax : declarations)
    if (Symbol *symbol = enter(*syntax))
      symbols.push_back(symbol);
  // Kind by kind, so that ids do not depend on how the kinds are interleaved in the text.
  auto resolveAll = [&](std::initializer_list<Kind> kinds) {
    for (Symbol *symbol : symbols)
      if (llvm::is_contained(kinds, symbol->kind))
        resolve(*symbol, symbol->location);
  };
  resolveAll({Kind::Enum, Kind::Opaque});
  resolveAll({Kind::Alias, Kind::Record});
  resolveAll({Kind::Constant});
  if (afterConstants)
    afterConstants();
  for (const ast::Declaration *syntax : declarations)
    if (syntax->kind >= Kind::Input && syntax->kind <= Kind::Event)
      defineEvent(*syntax);
  resolveAll({Kind::Function, Kind::Procedure});
  resolveAll({Kind::Variable, Kind::Sensor});
  for (Symbol *symbol : symbols)
    if (symbol->kind == Kind::Function || symbol->kind == Kind::Procedure)
      defineBody(RoutineId(symbol->index), *symbol->syntax);
}

Checker::Symbol *Checker::enter(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  if (syntax.kind == Kind::String)
    intern(name.text);
  bool isOfEnvironment =
      syntax.kind == Kind::Sensor || (syntax.kind >= Kind::Input && syntax.kind <= Kind::Event);
  if (body && isOfEnvironment)
    diags.report(diag::IllFormed, name.location,
                 "modules communicate through channels, so '{}' must be an interaction of one",
                 name.text);
  if (body && syntax.kind == Kind::Opaque)
    diags.report(diag::Unsupported, name.location, "only a statechart can have opaque types");
  if (syntax.kind >= Kind::Input)
    return nullptr;
  bool isType = syntax.kind >= Kind::Alias;
  if (isType ? name.is("bool") || name.is("int") || name.is("string")
             : name.is("current") && syntax.kind >= Kind::Function) {
    diags.report(diag::DuplicateName, name.location, "'{}' is built in", name.text);
    return nullptr;
  }
  Symbol symbol{syntax.kind, name.location, TypeId::Absent, &syntax, Symbol::Progress::Waiting};
  const Symbol *outer = isType ? find(names.types, name) : nullptr;
  // A model is printed with the names of its types, so none may hide another.
  if (outer && outer->depth < names.depth && names.prefix.empty())
    hidingTypes.insert(&syntax);
  return insert(isType ? names.types : names.values, name, symbol, isType ? "type" : "name");
}

uint32_t Checker::resolve(Symbol &symbol, Location use) {
  if (symbol.progress == Symbol::Progress::Open) {
    diags.report(diag::Cycle, use, "'{}' depends on itself", symbol.syntax->name.text)
        .note(symbol.location, "it is declared here");
  } else if (symbol.progress == Symbol::Progress::Waiting) {
    llvm::SaveAndRestore atModelLevel(context, Context());
    symbol.progress = Symbol::Progress::Open;
    symbol.index = define(*symbol.syntax);
    symbol.progress = Symbol::Progress::Done;
  }
  return symbol.index;
}

uint32_t Checker::define(const ast::Declaration &syntax) {
  switch (syntax.kind) {
  case Kind::Constant: return defineConstant(syntax).index;
  case Kind::Variable:
  case Kind::Sensor: return defineVariable(syntax).index;
  case Kind::Function:
  case Kind::Procedure: return defineSignature(syntax).index;
  default: return defineType(syntax).index;
  }
}

std::pair<TypeId, ExprId> Checker::typeAndValue(const ast::Name &name, const ast::Expr &typeSyntax,
                                                const ast::Expr &valueSyntax) {
  if (typeSyntax) {
    TypeId declared = type(typeSyntax);
    return {declared, valueSyntax ? value(valueSyntax, declared) : ExprId()};
  }
  if (!valueSyntax) {
    diags.report(diag::Syntax, name.location, "'{0}' needs a type, as in '{0}: 0..9'", name.text);
    return {};
  }
  ExprId inferred = infer(valueSyntax);
  return {typeOf(inferred), inferred};
}

/// Reports an error that is certain. Without a `type`, any value fits.
bool Checker::fits(ExprId expr, TypeId type) {
  folder.takeFailure();
  if (type ? folder.foldAs(expr, type) : folder.fold(expr))
    return true;
  std::optional<Folder::Failure> failure = folder.takeFailure();
  if (failure)
    diags.report(diag::BadValue, failure->location, "{}", failure->reason);
  return !failure;
}

ConstantId Checker::defineConstant(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  if (!syntax.value) {
    diags.report(diag::Syntax, name.location, "constant '{}' needs a value", name.text);
    return {};
  }
  context.needsConstant = true;
  if (syntax.value.kind == ast::Expr::Kind::Unbound && syntax.type) {
    TypeId declared = type(syntax.type);
    if (declared && holdsOpaque(model, declared))
      diags.report(diag::TypeMismatch, syntax.type.location,
                   "the implementation makes up opaque values, so a constant cannot hold one");
    ExprId open = add(ExprKind::Unbound, declared, name.location);
    return open ? model.constants.add({declaredName(name), declared, open, name.location, body})
                : ConstantId();
  }
  auto [type, value] = typeAndValue(name, syntax.type, syntax.value);
  if (!value || !fits(value, syntax.type ? type : TypeId()))
    return {};
  return model.constants.add({declaredName(name), type, value, name.location, body});
}

VariableId Checker::defineVariable(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  context.admitsModules = syntax.isModuleVariable;
  auto [type, initial] = typeAndValue(name, syntax.type, syntax.value);
  if (type && syntax.isModuleVariable && !moduleOfType(model, type))
    diags.report(diag::TypeMismatch, syntax.type.location,
                 "expected a module or an array of them, found {}", shown(type));
  if (syntax.kind == Kind::Sensor && syntax.value)
    diags.report(diag::ReadOnly, syntax.value.location,
                 "the environment sets sensor '{}', so it has no initial value", name.text);
  if (!type)
    return {};
  if (syntax.kind == Kind::Sensor && holdsOpaque(model, type))
    diags.report(diag::TypeMismatch, syntax.type.location,
                 "the implementation makes up opaque values, so a sensor cannot hold one");
  if (initial)
    fits(initial, type);
  bool wasWithinLimit = variableScalars <= MaxScalars;
  variableScalars += scalarCount(model, type);
  if (wasWithinLimit && variableScalars > MaxScalars)
    diags.report(diag::TooLarge, name.location,
                 "the variables together hold more than the limit of {} values", MaxScalars);
  return model.variables.add(
      {.name = name.text.str(),
       .type = type,
       .storage = syntax.kind == Kind::Sensor ? Storage::Sensor : Storage::State,
       .initial = initial,
       .location = name.location,
       .owner = body});
}

RoutineId Checker::defineSignature(const ast::Declaration &syntax) {
  Routine routine{.name = declaredName(syntax.name),
                  .location = syntax.name.location,
                  .isPureProcedure = syntax.isPure && syntax.kind == Kind::Procedure,
                  .owner = body};
  for (const ast::Binding &parameter : syntax.members) {
    if (parameter.isReference && syntax.kind == Kind::Function)
      diags.report(diag::Impure, parameter.name.location,
                   "a function cannot have a 'var' parameter; make '{}' a procedure", routine.name);
    routine.parameters.push_back(
        declareLocal(parameter.name, typeOfMember(parameter),
                     parameter.isReference ? Storage::Reference : Storage::Local));
  }
  if (syntax.kind == Kind::Function)
    routine.result = type(syntax.type);
  return model.routines.add(std::move(routine));
}

void Checker::defineBody(RoutineId id, const ast::Declaration &syntax) {
  llvm::SaveAndRestore inRoutine(context, Context{.state = body ? model[body].state : RootState,
                                                  .routine = id,
                                                  .isFunction = syntax.kind == Kind::Function});
  for (auto [parameter, written] : llvm::zip(model[id].parameters, syntax.members))
    context.locals.push({written.name.text, parameter}, dialect);
  Block code = block(syntax.body);
  model[id].body = std::move(code);
  if (syntax.kind == Kind::Function && !reportedTooDeep && !alwaysReturns(model, model[id].body))
    diags.report(diag::IllFormed, syntax.name.location,
                 "function '{}' can end without returning a value", syntax.name.text);
}

void Checker::defineEvent(const ast::Declaration &syntax) {
  Event event{.name = syntax.name.text.str(),
              .kind = syntax.kind == Kind::Input    ? EventKind::Input
                      : syntax.kind == Kind::Output ? EventKind::Output
                                                    : EventKind::Internal,
              .parameters = fields(syntax, "parameter"),
              .port = syntax.port.text.str(),
              .location = syntax.name.location};
  for (auto [table, exempt] : {std::pair{&receivable, Kind::Output}, {&emittable, Kind::Input}})
    if (EventId earlier = table->find(event.port, event.name); earlier && syntax.kind != exempt)
      return reportDuplicate(diags, "event", syntax.name, model[earlier].location);
  indexEvent(model.events.add(std::move(event)));
}

void Checker::checkAcrossRoutines() {
  bool isSystem = model.notation == Notation::Modules;
  for (const BadCall &call : findBadCalls(model)) {
    if (!call.isRecursive)
      reportTooDeep(call.location);
    else if (!isSystem)
      diags
          .report(diag::Cycle, call.location, "'{}' calls itself; use a loop instead",
                  model[call.callee].name)
          .note(model[call.callee].location, "it is declared here");
  }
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
  for (VariableId id : model.variables.ids()) {
    if (ExprId early = findEarlyRead(model, id))
      diags
          .report(diag::NotConstant, model[model[id].initial].location,
                  "the initial value of '{}' reads something that has no value yet", model[id].name)
          .note(model[early].location, "it is read here");
  }
}

} // namespace ambit
