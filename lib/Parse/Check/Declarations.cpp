#include "Parse/Check/Declarations.h"

#include "IR/Calls.h"
#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void DeclarationChecker::introduce(llvm::ArrayRef<const ast::Declaration *> declarations) {
  for (const ast::Declaration *syntax : declarations)
    introduced.push_back({syntax, enter(*syntax), context.instance});
  // Nothing would ask for an enumeration by the name of an enumerator.
  for (const auto &[syntax, symbol, instance] :
       llvm::ArrayRef(introduced).take_back(declarations.size()))
    if (symbol && (syntax->kind == Declares::Enum || syntax->kind == Declares::Opaque))
      resolve(*symbol, symbol->location);
}

void DeclarationChecker::defineAll(llvm::function_ref<void()> afterConstants) {
  std::vector<Introduced> all = std::exchange(introduced, {});
  // Kind by kind, so that ids do not depend on how the kinds are interleaved in the text.
  auto resolveAll = [&](std::initializer_list<Declares> kinds) {
    for (const Introduced &each : all)
      if (each.symbol && llvm::is_contained(kinds, each.syntax->kind))
        resolve(*each.symbol, each.symbol->location);
  };
  resolveAll({Declares::Alias, Declares::Record});
  resolveAll({Declares::Constant});
  if (afterConstants)
    afterConstants();
  for (const Introduced &each : all)
    if (each.syntax->kind >= Declares::Input && each.syntax->kind <= Declares::Event) {
      llvm::SaveAndRestore atModelLevel(context, levelOf(each.instance));
      defineEvent(*each.syntax);
    }
  resolveAll({Declares::Function, Declares::Procedure});
  resolveAll({Declares::Variable, Declares::Sensor});
  for (const auto &[syntax, symbol, instance] : all)
    if (symbol && (syntax->kind == Declares::Function || syntax->kind == Declares::Procedure))
      defineBody(*symbol);
}

CodeContext DeclarationChecker::levelOf(const ComponentInstance *instance) const {
  return {.state = instance ? instance->state
                   : body   ? model[body].state
                            : RootState,
          .instance = instance};
}

Symbol *DeclarationChecker::enter(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  if (syntax.kind == Declares::String)
    build.intern(name.text);
  bool isOfEnvironment = syntax.kind == Declares::Sensor ||
                         (syntax.kind >= Declares::Input && syntax.kind <= Declares::Event);
  if (body && isOfEnvironment)
    diags.report(diag::IllFormed, name.location,
                 "modules communicate through channels, so '{}' must be an interaction of one",
                 name.text);
  if (body && syntax.kind == Declares::Opaque)
    diags.report(diag::Unsupported, name.location, "only a statechart can have opaque types");
  if (syntax.kind >= Declares::Input)
    return nullptr;
  bool isType = syntax.kind >= Declares::Alias;
  if (isType ? name.is("bool") || name.is("int") || name.is("string")
             : name.is("current") && syntax.kind >= Declares::Function) {
    diags.report(diag::DuplicateName, name.location, "'{}' is built in", name.text);
    return nullptr;
  }
  Symbol symbol{syntax.kind, name.location, TypeId::Absent, &syntax, Symbol::Progress::Waiting};
  const Symbol *outer = isType ? names.find(names.types, name) : nullptr;
  // A model is printed with the names of its types, so none may hide another.
  if (outer && outer->depth < names.depth && names.prefix.empty())
    names.hidingTypes.insert(&syntax);
  return names.insert(isType ? names.types : names.values, name, symbol, isType ? "type" : "name");
}

uint32_t DeclarationChecker::resolve(Symbol &symbol, Location use) {
  if (symbol.progress == Symbol::Progress::Open) {
    diags.report(diag::Cycle, use, "'{}' depends on itself", symbol.syntax->name.text)
        .note(symbol.location, "it is declared here");
  } else if (symbol.progress == Symbol::Progress::Waiting) {
    llvm::SaveAndRestore atModelLevel(context, levelOf(symbol.instance));
    symbol.progress = Symbol::Progress::Open;
    symbol.index = define(*symbol.syntax);
    symbol.progress = Symbol::Progress::Done;
  }
  return symbol.index;
}

uint32_t DeclarationChecker::define(const ast::Declaration &syntax) {
  switch (syntax.kind) {
  case Declares::Constant: return defineConstant(syntax).index;
  case Declares::Variable:
  case Declares::Sensor: return defineVariable(syntax).index;
  case Declares::Function:
  case Declares::Procedure: return defineSignature(syntax).index;
  default: return check.types.defineType(syntax).index;
  }
}

std::pair<TypeId, ExprId> DeclarationChecker::typeAndValue(const ast::Name &name,
                                                           const ast::Expr &typeSyntax,
                                                           const ast::Expr &valueSyntax) {
  if (typeSyntax) {
    TypeId declared = check.types.type(typeSyntax);
    return {declared, valueSyntax ? check.exprs.value(valueSyntax, declared) : ExprId()};
  }
  if (!valueSyntax) {
    diags.report(diag::Syntax, name.location, "'{0}' needs a type, as in '{0}: 0..9'", name.text);
    return {};
  }
  ExprId inferred = check.exprs.infer(valueSyntax);
  // A constant is never stored, so `int` will do for any number.
  TypeId type = build.typeOf(inferred);
  return {context.needsConstant ? type : build.typeToHold(inferred, type), inferred};
}

ConstantId DeclarationChecker::defineConstant(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  if (!syntax.value) {
    diags.report(diag::Syntax, name.location, "constant '{}' needs a value", name.text);
    return {};
  }
  context.needsConstant = true;
  if (syntax.value.kind == ast::Expr::Kind::Unbound && syntax.type) {
    TypeId declared = check.types.type(syntax.type);
    if (declared && holdsOpaque(model, declared))
      diags.report(diag::TypeMismatch, syntax.type.location,
                   "the implementation makes up opaque values, so a constant cannot hold one");
    ExprId open = build.add(ExprKind::Unbound, declared, name.location);
    return open ? model.constants.add(
                      {names.declaredName(name), declared, open, name.location, body})
                : ConstantId();
  }
  auto [type, value] = typeAndValue(name, syntax.type, syntax.value);
  if (!value || !build.fits(value, syntax.type ? type : TypeId()))
    return {};
  return model.constants.add({names.declaredName(name), type, value, name.location, body});
}

VariableId DeclarationChecker::defineVariable(const ast::Declaration &syntax) {
  const ast::Name &name = syntax.name;
  context.admitsModules = syntax.isModuleVariable;
  auto [type, initial] = typeAndValue(name, syntax.type, syntax.value);
  if (type && syntax.isModuleVariable && !moduleOfType(model, type))
    diags.report(diag::TypeMismatch, syntax.type.location,
                 "expected a module or an array of them, found {}", build.shown(type));
  if (syntax.kind == Declares::Sensor && syntax.value)
    diags.report(diag::ReadOnly, syntax.value.location,
                 "the environment sets sensor '{}', so it has no initial value", name.text);
  if (!type)
    return {};
  if (syntax.kind == Declares::Sensor && holdsOpaque(model, type))
    diags.report(diag::TypeMismatch, syntax.type.location,
                 "the implementation makes up opaque values, so a sensor cannot hold one");
  if (initial)
    build.fits(initial, type);
  bool wasWithinLimit = variableScalars[body] <= MaxScalars;
  variableScalars[body] += scalarCount(model, type);
  if (wasWithinLimit && variableScalars[body] > MaxScalars)
    diags.report(diag::TooLarge, name.location,
                 "the variables together hold more than the limit of {} values", MaxScalars);
  return model.variables.add(
      {.name = names.qualified(name.text),
       .type = type,
       .storage = syntax.kind == Declares::Sensor ? Storage::Sensor : Storage::State,
       .initial = initial,
       .location = name.location,
       .owner = body});
}

RoutineId DeclarationChecker::defineSignature(const ast::Declaration &syntax) {
  Routine routine{.name = names.declaredName(syntax.name),
                  .location = syntax.name.location,
                  .isPureProcedure = syntax.isPure && syntax.kind == Declares::Procedure,
                  .owner = body};
  for (const ast::Binding &parameter : syntax.members) {
    if (parameter.isReference && syntax.kind == Declares::Function)
      diags.report(diag::Impure, parameter.name.location,
                   "a function cannot have a 'var' parameter; make '{}' a procedure", routine.name);
    routine.parameters.push_back(
        names.declareLocal(parameter.name, check.types.typeOfMember(parameter),
                           parameter.isReference ? Storage::Reference : Storage::Local));
  }
  if (syntax.kind == Declares::Function)
    routine.result = check.types.type(syntax.type);
  return model.routines.add(std::move(routine));
}

void DeclarationChecker::defineBody(const Symbol &routine) {
  RoutineId id(routine.index);
  const ast::Declaration &syntax = *routine.syntax;
  llvm::SaveAndRestore inRoutine(context, levelOf(routine.instance));
  context.routine = id;
  context.isFunction = syntax.kind == Declares::Function;
  for (auto [parameter, written] : llvm::zip(model[id].parameters, syntax.members))
    context.locals.push({written.name.text, parameter}, dialect);
  size_t waiting = check.random.waiting();
  Block code = check.stmts.block(syntax.body);
  check.random.leaveToCallers(waiting, id);
  model[id].body = std::move(code);
  if (syntax.kind == Declares::Function && !build.reportedTooDeep &&
      !alwaysReturns(model, model[id].body))
    diags.report(diag::IllFormed, syntax.name.location,
                 "function '{}' can end without returning a value", syntax.name.text);
}

void DeclarationChecker::defineEvent(const ast::Declaration &syntax) {
  Event event{.name = syntax.name.text.str(),
              .kind = syntax.kind == Declares::Input    ? EventKind::Input
                      : syntax.kind == Declares::Output ? EventKind::Output
                                                        : EventKind::Internal,
              .parameters = check.types.fields(syntax, "parameter"),
              .port = chart.portWithin(syntax.port.text),
              .location = syntax.name.location};
  names.noteQualifier(syntax.port, event.port);
  chart.addEvent(std::move(event), syntax.name);
}

void DeclarationChecker::checkAcrossRoutines() {
  bool isSystem = model.notation == Notation::Modules;
  for (const BadCall &call : findBadCalls(model)) {
    if (!call.isRecursive)
      build.reportTooDeep(call.location);
    else if (!isSystem)
      diags
          .report(diag::Cycle, call.location, "'{}' calls itself; use a loop instead",
                  model[call.callee].name)
          .note(model[call.callee].location, "it is declared here");
  }
  check.pascal.checkCounters();
  for (VariableId id : model.variables.ids()) {
    if (ExprId early = findEarlyRead(model, id))
      diags
          .report(diag::NotConstant, model[model[id].initial].location,
                  "the initial value of '{}' reads something that has no value yet", model[id].name)
          .note(model[early].location, "it is read here");
  }
}

} // namespace ambit
