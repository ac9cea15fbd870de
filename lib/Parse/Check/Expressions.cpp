#include "Parse/Check/Expressions.h"

#include "Parse/Check/Checker.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void ExprChecker::reportUnknownValue(const ast::Name &name) {
  if (names.isExcused(name.text))
    return;
  Diagnostic &error =
      diags.report(diag::UnknownName, name.location, "unknown name '{}'", name.text);
  for (EventId event : context.unboundEvents)
    if (findNamed(model[event].parameters, name.text)) {
      error.note(model[event].location, "to read this argument, write 'on {}{}({})'",
                 body ? "POINT." : "", model[event].name,
                 llvm::join(namesOf(model[event].parameters), ", "));
      return;
    }
  if (name.is("any")) {
    error.note({},
               "'any' can only be a whole argument of an output, or all that an action assigns");
  } else if (name.is("fresh")) {
    error.note({}, "'fresh' can only be all that an action assigns, as in 'id = fresh;'");
  } else if (StateId same = chart.stateNamed(name.text); same && dialect.testsStates) {
    error.note(model[same].location, "to ask if this state is active, write 'in({})'", name.text);
  } else {
    std::vector<std::string> known = {"true", "false"};
    llvm::append_range(known, namesOf(context.locals.all()));
    llvm::append_range(known, names.visibleNames(names.values));
    names.noteHidden(error, names.values, name);
    for (llvm::StringRef other : names.enumerators.keys())
      known.push_back(other.str());
    llvm::sort(known);
    error.suggest(names.key(name.text), known);
  }
}

ExprId ExprChecker::value(const ast::Expr &syntax, TypeId expected) {
  if (expected)
    return build.require(infer(syntax, expected), expected);
  if (!needsHint(syntax))
    infer(syntax);
  return {};
}

ExprId ExprChecker::delay(const ast::Expr &syntax) {
  ExprId time = value(syntax, IntType);
  if (!time || !build.fits(time, {}) || build.folder.foldScalar(time).value_or(0) >= 0)
    return time;
  diags.report(diag::BadValue, syntax.location, "a delay cannot be negative");
  return {};
}

void ExprChecker::setTimer(const ast::Transition &syntax, Transition &transition) {
  if (syntax.delay)
    transition.delay = delay(syntax.delay);
  if (syntax.latest)
    transition.latest = delay(syntax.latest);
  if (transition.delay && transition.latest &&
      build.folder.foldScalar(transition.delay).value_or(0) >
          build.folder.foldScalar(transition.latest).value_or(INT64_MAX))
    diags.report(diag::BadValue, syntax.latest.location,
                 "a delay's upper bound cannot be less than its lower bound");
}

ExprId ExprChecker::infer(const ast::Expr &syntax, TypeId hint) {
  llvm::SaveAndRestore deeper(build.checkDepth, build.checkDepth + 1);
  if (build.checkDepth <= 4 * MaxNesting)
    return inferForm(syntax, hint);
  build.reportTooDeep(syntax.location);
  return {};
}

ExprId ExprChecker::inferForm(const ast::Expr &syntax, TypeId hint) {
  using Form = ast::Expr::Kind;
  Location location = syntax.location;
  switch (syntax.kind) {
  case Form::Absent:
  case Form::Invalid: return {};
  case Form::Number: return build.add(ExprKind::Literal, IntType, location, {}, syntax.value);
  case Form::Bool: return build.add(ExprKind::Literal, BoolType, location, {}, syntax.value);
  case Form::Text: return text(syntax, hint);
  case Form::Name: return reference(syntax.name(), hint);
  case Form::Unary: return unary(syntax);
  case Form::Binary: return binary(syntax, hint);
  case Form::Contains: return check.aggregates.contains(syntax);
  case Form::Conditional: return conditional(syntax, hint);
  case Form::Index: return check.aggregates.index(syntax);
  case Form::Member: return check.aggregates.member(syntax);
  case Form::Call: return call(syntax, hint);
  case Form::Brackets:
  case Form::Braces:
    return hint ? check.aggregates.aggregate(syntax, hint)
                : check.aggregates.untypedAggregate(syntax);
  case Form::Typed: return value(syntax.operands[0], check.types.type(syntax.operands[1]));
  case Form::InState:
    return check.components.forInstanceOf(
        syntax.path, location, [&](const ast::Path &path) { return inState(path, location); });
  case Form::NotYet: {
    const ast::Expr &pattern = syntax.operands[0];
    EventId event =
        names.allowedHere(location, "an event") ? chart.matchedEvent(pattern) : EventId();
    if (event && !model[event].state && !pattern.operands.empty())
      diags.report(diag::Syntax, pattern.location, "'not_yet' takes an event without arguments");
    return event ? build.add(ExprKind::NotYet, BoolType, location, {}, event.index) : ExprId();
  }
  case Form::Exists: return check.modules.exists(syntax);
  case Form::Modulo: return check.pascal.modulo(syntax);
  case Form::Unbound:
    diags.report(diag::IllFormed, location,
                 "only a constant with a type can be left open, as in 'const N: int = ...;'");
    return {};
  case Form::Labelled:
    diags.report(diag::TypeMismatch, syntax.name().location, "only a record has named fields");
    return {};
  case Form::Pattern:
  case Form::Range:
  case Form::ArrayOf:
  case Form::ListOf:
  case Form::SetOf: break;
  }
  diags.report(diag::TypeMismatch, location, "expected a value");
  return {};
}

ExprId ExprChecker::inState(const ast::Path &path, Location location) {
  StateId subject = names.allowedHere(location, "the active state") ? chart.state(path) : StateId();
  if (subject && model[subject].isHistory())
    diags.report(diag::IllFormed, location, "history '{}' is never active", model[subject].name);
  if (subject && body && model[subject].parent != model[body].state) {
    diags.report(diag::IllFormed, location, "'{}' is not a state of '{}'", model[subject].name,
                 model[body].name);
    return {};
  }
  return subject ? build.add(ExprKind::InState, BoolType, location, {}, subject.index) : ExprId();
}

bool ExprChecker::namesEnumerator(const ast::Expr &syntax) {
  return syntax.kind == ast::Expr::Kind::Name && !names.findLocal(syntax.name().text) &&
         !names.find(names.values, syntax.name()) &&
         names.enumerators.contains(names.key(syntax.name().text));
}

/// Whether the expression's type depends on where it stands.
bool ExprChecker::needsHint(const ast::Expr &syntax) {
  using Form = ast::Expr::Kind;
  if (namesEnumerator(syntax))
    return names.enumerators.lookup(names.key(syntax.name().text)).size() > 1;
  // Only lists can be added, among what brackets hold.
  if (syntax.kind == Form::Binary && syntax.op == Operator::Add)
    return syntax.operands[1].kind == Form::Brackets && needsHint(syntax.operands[0]);
  if (syntax.kind == Form::Text)
    return dialect.textIsCharacters;
  return syntax.kind == Form::Braces || syntax.kind == Form::Brackets;
}

ExprId ExprChecker::text(const ast::Expr &syntax, TypeId hint) {
  llvm::StringRef text = syntax.name().text;
  if (dialect.textIsCharacters || (hint && holdsCharacters(model, hint)))
    return check.aggregates.characters(text, hint, syntax.location);
  if (!hint || model[hint].kind != TypeKind::Bool || body)
    return build.add(ExprKind::Literal, StringType, syntax.location, {}, build.intern(text));
  if (!names.allowedHere(syntax.location, "an opaque condition"))
    return {};
  VariableId sensor = chart.proseSensor(syntax.name().text, syntax.location);
  return build.add(ExprKind::Variable, BoolType, syntax.location, {}, sensor.index);
}

ExprId ExprChecker::reference(const ast::Name &name, TypeId hint, const ast::Name *last) {
  const Local *local = names.findLocal(name.text);
  Symbol *global = local ? nullptr : names.find(names.values, name);
  if (!local && !global && check.random.isRandom(name) && !names.enumerators.contains("random"))
    return check.random.call(name, {}, hint, name.location);
  if (!local && !global)
    return enumerator(name, hint);
  if (global)
    names.noteUse(last ? *last : name, global->location);
  else if (local->field)
    names.noteUse(name, model[local->field].location);
  else if (local->variable)
    names.noteUse(name, model[local->variable].location);
  if (global && global->kind == Declares::Constant) {
    ConstantId id(check.decls.resolve(*global, name.location));
    return id ? build.add(ExprKind::Constant, model[id].type, name.location, {}, id.index)
              : ExprId();
  }
  if (global && global->kind >= Declares::Function) {
    if (dialect.callsByBareName)
      return call(ast::Expr::naming(name), hint);
    diags.report(diag::TypeMismatch, name.location, "'{0}' is not a value; call it as '{0}(...)'",
                 name.text);
    return {};
  }
  bool isFixed = local && local->field && model[local->field].kind == ExprKind::Literal;
  if ((!isFixed && !names.allowedHere(name.location, fmt::format("variable '{}'", name.text))) ||
      (global && !names.isInReach(*global, name)))
    return {};
  if (local && local->field) {
    ExprId field = build.copy(local->field);
    if (field)
      model[field].location = name.location;
    return field;
  }
  VariableId id = local ? local->variable : VariableId(check.decls.resolve(*global, name.location));
  if (id && context.routine && model[id].type && moduleOfType(model, model[id].type)) {
    diags.report(diag::Impure, name.location, "a routine cannot use module variable '{}'",
                 name.text);
    return {};
  }
  return id ? build.add(ExprKind::Variable, model[id].type, name.location, {}, id.index) : ExprId();
}

ExprId ExprChecker::enumerator(const ast::Name &name, TypeId hint) {
  llvm::SmallVector<Enumerator, 1> matches = names.enumerators.lookup(names.key(name.text));
  if (matches.empty())
    if (std::optional<ExprId> builtIn = check.pascal.standardValue(name, {}, name.location))
      return *builtIn;
  auto literal = [&](const Enumerator &match) {
    names.noteMember(name, model[match.type].location);
    return build.add(ExprKind::Literal, match.type, name.location, {}, match.position);
  };
  for (const Enumerator &match : matches)
    if (match.type == hint || matches.size() == 1)
      return literal(match);
  auto isOwn = [&](const Enumerator &match) { return check.types.isOfThisComponent(match.type); };
  if (llvm::count_if(matches, isOwn) == 1)
    return literal(*llvm::find_if(matches, isOwn));
  if (!matches.empty() && !dialect.qualifiesEnumerators)
    return literal(matches.back());
  if (matches.empty()) {
    reportUnknownValue(name);
    return {};
  }
  Diagnostic &error =
      diags.report(diag::AmbiguousName, name.location, "several enumerations have '{}'", name.text);
  for (const Enumerator &match : matches)
    error.note(model[match.type].location, "write '{}.{}' for this one", model[match.type].name,
               name.text);
  return {};
}

ExprId ExprChecker::unary(const ast::Expr &syntax) {
  TypeId type = syntax.op == Operator::Not ? BoolType : IntType;
  return build.add(ExprKind::Unary, type, syntax.location, {value(syntax.operands[0], type)}, 0,
                   syntax.op);
}

/// Checks two expressions that should be alike, starting with one that has a type of its own.
std::pair<ExprId, ExprId> ExprChecker::pair(const ast::Expr &left, const ast::Expr &right,
                                            TypeId hint) {
  size_t side = 0;
  ExprId first = leader(left, right, hint, side);
  return follow(first, side, side == 0 ? right : left);
}

ExprId ExprChecker::leader(const ast::Expr &left, const ast::Expr &right, TypeId hint,
                           size_t &side) {
  side = !hint && needsHint(left) && !needsHint(right);
  return infer(side == 0 ? left : right, hint);
}

std::pair<ExprId, ExprId> ExprChecker::follow(ExprId first, size_t side, const ast::Expr &other) {
  ExprId second = first || !needsHint(other) ? infer(other, build.typeOf(first)) : ExprId();
  build.equalise(first, second);
  return side == 0 ? std::pair(first, second) : std::pair(second, first);
}

ExprId ExprChecker::binary(const ast::Expr &syntax, TypeId hint) {
  if (isLogical(syntax.op))
    return build.add(ExprKind::Binary, BoolType, syntax.location,
                     {value(syntax.operands[0], BoolType), value(syntax.operands[1], BoolType)}, 0,
                     syntax.op);
  bool compares = isComparison(syntax.op);
  if (check.lists.joins(syntax, hint))
    return check.lists.join(syntax, hint);
  size_t side = 0;
  ExprId first = leader(syntax.operands[0], syntax.operands[1], compares ? TypeId() : hint, side);
  if (check.lists.joins(syntax, build.typeOf(first)))
    return check.lists.join(syntax, build.typeOf(first), first, side);
  auto [left, right] = follow(first, side, syntax.operands[1 - side]);
  bool isInclusive = syntax.op == Operator::LessEqual || syntax.op == Operator::GreaterEqual;
  if (isInclusive && dialect.ordersSets && left && model[build.typeOf(left)].kind == TypeKind::Set)
    return syntax.op == Operator::LessEqual ? check.pascal.subset(left, right, syntax.location)
                                            : check.pascal.subset(right, left, syntax.location);
  std::optional<Operator> op = build.operatorOn(syntax.op, left, right, syntax.location);
  if (!op)
    return {};
  TypeId type = compares                                          ? BoolType
                : model[build.typeOf(left)].kind == TypeKind::Int ? IntType
                                                                  : build.typeOf(left);
  return build.add(ExprKind::Binary, type, syntax.location, {left, right}, 0, *op);
}

ExprId ExprChecker::conditional(const ast::Expr &syntax, TypeId hint) {
  ExprId condition = value(syntax.operands[0], BoolType);
  auto [ifTrue, ifFalse] = pair(syntax.operands[1], syntax.operands[2], hint);
  if (!ifTrue || !ifFalse)
    return {};
  TypeId type =
      sameType(model, build.typeOf(ifTrue), build.typeOf(ifFalse)) ? build.typeOf(ifTrue) : IntType;
  return build.add(ExprKind::Conditional, type, syntax.location,
                   {condition, ifTrue, build.require(ifFalse, build.typeOf(ifTrue))});
}

ExprId ExprChecker::call(const ast::Expr &syntax, TypeId hint) {
  if (syntax.name().is("current")) {
    if (!build.checkCount(syntax.operands.size(), 1, "current", syntax.location, {}))
      return {};
    ExprId operand = infer(syntax.operands[0], hint);
    return build.add(ExprKind::Current, build.typeOf(operand), syntax.location, {operand});
  }
  if (check.random.isRandom(syntax.name()))
    return check.random.call(syntax.name(), syntax.operands, hint, syntax.location);
  if (check.lists.isBuiltIn(syntax))
    return check.lists.builtIn(syntax, hint);
  if (!names.find(names.values, syntax.name()))
    if (std::optional<ExprId> builtIn =
            check.pascal.standardValue(syntax.name(), syntax.operands, syntax.location))
      return *builtIn;
  if (!names.allowedHere(syntax.location, "a call"))
    return {};
  RoutineId function = callee(syntax.name(), Declares::Function);
  std::vector<ExprId> operands = arguments(function, syntax.operands, syntax.location);
  if (!function)
    return {};
  return build.add(ExprKind::Call, model[function].result, syntax.location, std::move(operands),
                   function.index);
}

RoutineId ExprChecker::callee(const ast::Name &name, Declares kind) {
  Symbol *found = names.find(names.values, name);
  if (found)
    names.noteUse(name, found->location);
  if (found && found->kind == kind)
    return names.isInReach(*found, name) ? RoutineId(check.decls.resolve(*found, name.location))
                                         : RoutineId();
  if (!found && check.pascal.refuseLeftOut(name))
    return {};
  llvm::StringRef noun = kind == Declares::Function ? "function" : "procedure";
  if (found) {
    diags.report(diag::TypeMismatch, name.location, "'{}' is not a {}", name.text, noun)
        .note(found->location, "it is declared here");
  } else if (!names.isExcused(name.text)) {
    std::vector<std::string> known = names.visibleNames(names.values);
    std::erase_if(known, [&](const std::string &each) {
      return names.find(names.values, {each})->kind != kind;
    });
    Diagnostic &error =
        diags.report(diag::UnknownName, name.location, "unknown {} '{}'", noun, name.text);
    names.noteHidden(error, names.values, name);
    if (name.is("remove") && dialect.hasLists)
      error.note({}, "'remove' gives a new list; write 'list = remove(list, index);'");
    else if (EventId event = chart.emittableNamed(name.text))
      error.note(model[event].location, "to send this, write 'emit {}'", name.text);
    else
      error.suggest(names.key(name.text), known);
  }
  return {};
}

/// Holds an absent id after any error.
std::vector<ExprId> ExprChecker::arguments(RoutineId id, llvm::ArrayRef<ast::Expr> syntax,
                                           Location call) {
  std::vector<ExprId> choices = id ? check.random.choicesFor(id, call) : std::vector<ExprId>();
  if (!id || !build.checkCount(syntax.size(), model[id].parameters.size() - choices.size(),
                               model[id].name, call, model[id].location)) {
    for (const ast::Expr &argument : syntax)
      value(argument, {});
    return {ExprId()};
  }
  std::vector<ExprId> operands;
  for (auto [position, argument] : llvm::enumerate(syntax)) {
    Variable parameter = model[model[id].parameters[position]];
    bool isReference = parameter.storage == Storage::Reference;
    ExprId operand = isReference ? check.stmts.place(argument) : value(argument, parameter.type);
    if (isReference && operand && parameter.type &&
        !sameType(model, build.typeOf(operand), parameter.type))
      diags
          .report(diag::TypeMismatch, argument.location, "expected exactly {}, found {}",
                  build.shown(parameter.type), build.shown(build.typeOf(operand)))
          .note(parameter.location, "'{}' is a 'var' parameter", parameter.name);
    operands.push_back(operand);
  }
  llvm::append_range(operands, choices);
  return operands;
}

} // namespace ambit
