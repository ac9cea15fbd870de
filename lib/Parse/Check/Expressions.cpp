// Names, operators and calls.
#include "Parse/Check/Checker.h"
#include "Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

ExprId Checker::add(ExprKind kind, TypeId type, Location location, std::vector<ExprId> operands,
                    int64_t value, Operator op) {
  if (!type || llvm::is_contained(operands, ExprId()))
    return {};
  unsigned below = kind == ExprKind::Constant ? exprHeights[model[ConstantId(value)].value] : 0;
  for (ExprId operand : operands)
    below = std::max(below, exprHeights[operand]);
  if (below >= MaxNesting) {
    reportTooDeep(location);
    return {};
  }
  exprHeights.add(below + 1);
  return model.exprs.add({kind, op, type, value, std::move(operands), location});
}

ExprId Checker::value(const ast::Expr &syntax, TypeId expected) {
  if (expected)
    return require(infer(syntax, expected), expected);
  if (!needsHint(syntax))
    infer(syntax);
  return {};
}

ExprId Checker::require(ExprId expr, TypeId expected) {
  if (!expr || compatible(model, typeOf(expr), expected))
    return expr;
  Diagnostic &error = diags.report(diag::TypeMismatch, model[expr].location,
                                   "expected {}, found {}", shown(expected), shown(typeOf(expr)));
  if (model[expected].kind == TypeKind::Opaque && model[expr].kind == ExprKind::Literal)
    error.note({}, "an opaque type has no literals; assign 'fresh' to make up a value");
  if (model[expr].kind == ExprKind::Variable)
    error.note(model[model[expr].variable()].location, "'{}' is declared here",
               model[model[expr].variable()].name);
  return {};
}

ExprId Checker::delay(const ast::Expr &syntax) {
  ExprId time = value(syntax, IntType);
  if (!time || !fits(time, {}) || folder.foldScalar(time).value_or(0) >= 0)
    return time;
  diags.report(diag::BadValue, syntax.location, "a delay cannot be negative");
  return {};
}

void Checker::setTimer(const ast::Transition &syntax, Transition &transition) {
  if (syntax.delay)
    transition.delay = delay(syntax.delay);
  if (syntax.latest)
    transition.latest = delay(syntax.latest);
  if (transition.delay && transition.latest &&
      folder.foldScalar(transition.delay).value_or(0) >
          folder.foldScalar(transition.latest).value_or(INT64_MAX))
    diags.report(diag::BadValue, syntax.latest.location,
                 "a delay's upper bound cannot be less than its lower bound");
}

ExprId Checker::infer(const ast::Expr &syntax, TypeId hint) {
  llvm::SaveAndRestore deeper(checkDepth, checkDepth + 1);
  if (checkDepth <= 4 * MaxNesting)
    return inferForm(syntax, hint);
  reportTooDeep(syntax.location);
  return {};
}

ExprId Checker::inferForm(const ast::Expr &syntax, TypeId hint) {
  using Form = ast::Expr::Kind;
  Location location = syntax.location;
  switch (syntax.kind) {
  case Form::Absent:
  case Form::Invalid: return {};
  case Form::Number: return add(ExprKind::Literal, IntType, location, {}, syntax.value);
  case Form::Bool: return add(ExprKind::Literal, BoolType, location, {}, syntax.value);
  case Form::Text: return text(syntax, hint);
  case Form::Name: return reference(syntax.name(), hint);
  case Form::Unary: return unary(syntax);
  case Form::Binary: return binary(syntax, hint);
  case Form::Contains: return contains(syntax);
  case Form::Conditional: return conditional(syntax, hint);
  case Form::Index: return index(syntax);
  case Form::Member: return member(syntax);
  case Form::Call: return call(syntax, hint);
  case Form::Brackets:
  case Form::Braces: return hint ? aggregate(syntax, hint) : untypedAggregate(syntax);
  case Form::Typed: return value(syntax.operands[0], type(syntax.operands[1]));
  case Form::InState: {
    StateId subject = allowedHere(location, "the active state") ? state(syntax.path) : StateId();
    if (subject && model[subject].isHistory())
      diags.report(diag::IllFormed, location, "history '{}' is never active", model[subject].name);
    if (subject && body && model[subject].parent != model[body].state) {
      diags.report(diag::IllFormed, location, "'{}' is not a state of '{}'", model[subject].name,
                   model[body].name);
      return {};
    }
    return subject ? add(ExprKind::InState, BoolType, location, {}, subject.index) : ExprId();
  }
  case Form::NotYet: {
    const ast::Expr &pattern = syntax.operands[0];
    EventId event = allowedHere(location, "an event") ? matchedEvent(pattern) : EventId();
    if (event && !model[event].state && !pattern.operands.empty())
      diags.report(diag::Syntax, pattern.location, "'not_yet' takes an event without arguments");
    return event ? add(ExprKind::NotYet, BoolType, location, {}, event.index) : ExprId();
  }
  case Form::Exists: return exists(syntax);
  case Form::Modulo: return modulo(syntax);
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
  case Form::SetOf: break;
  }
  diags.report(diag::TypeMismatch, location, "expected a value");
  return {};
}

bool Checker::allowedHere(Location location, llvm::StringRef what) {
  if (context.needsConstant)
    diags.report(diag::NotConstant, location,
                 "a constant is needed here, so it cannot depend on {}", what);
  return !context.needsConstant;
}

/// Whether the expression's type depends on where it stands.
bool Checker::needsHint(const ast::Expr &syntax) {
  using Form = ast::Expr::Kind;
  if (syntax.kind == Form::Name) {
    const ast::Name &name = syntax.name();
    return !findLocal(name.text) && !find(names.values, name) &&
           names.enumerators.lookup(key(name.text)).size() > 1;
  }
  if (syntax.kind == Form::Text)
    return dialect == Dialect::Pascal;
  return syntax.kind == Form::Braces || syntax.kind == Form::Brackets;
}

ExprId Checker::text(const ast::Expr &syntax, TypeId hint) {
  llvm::StringRef text = syntax.name().text;
  if (dialect == Dialect::Pascal || (hint && holdsCharacters(model, hint)))
    return characters(text, hint, syntax.location);
  if (!hint || model[hint].kind != TypeKind::Bool || body)
    return add(ExprKind::Literal, StringType, syntax.location, {}, intern(text));
  if (!allowedHere(syntax.location, "an opaque condition"))
    return {};
  VariableId &sensor = proseSensors[text];
  if (!sensor)
    sensor =
        model.variables.add({text.str(), BoolType, Storage::Sensor, {}, true, syntax.location});
  return add(ExprKind::Variable, BoolType, syntax.location, {}, sensor.index);
}

ExprId Checker::reference(const ast::Name &name, TypeId hint) {
  const Local *local = findLocal(name.text);
  Symbol *global = local ? nullptr : find(names.values, name);
  if (!local && !global)
    return enumerator(name, hint);
  if (global && global->kind == Kind::Constant) {
    ConstantId id(resolve(*global, name.location));
    return id ? add(ExprKind::Constant, model[id].type, name.location, {}, id.index) : ExprId();
  }
  if (global && global->kind >= Kind::Function) {
    if (dialect == Dialect::Pascal)
      return call(ast::Expr::naming(name), hint);
    diags.report(diag::TypeMismatch, name.location, "'{0}' is not a value; call it as '{0}(...)'",
                 name.text);
    return {};
  }
  if (!allowedHere(name.location, fmt::format("variable '{}'", name.text)) ||
      (global && !isInReach(*global, name)))
    return {};
  if (local && local->field) {
    ExprId field = copy(local->field);
    if (field)
      model[field].location = name.location;
    return field;
  }
  VariableId id = local ? local->variable : VariableId(resolve(*global, name.location));
  if (id && context.routine && model[id].type && moduleOfType(model, model[id].type)) {
    diags.report(diag::Impure, name.location, "a routine cannot use module variable '{}'",
                 name.text);
    return {};
  }
  return id ? add(ExprKind::Variable, model[id].type, name.location, {}, id.index) : ExprId();
}

/// A body sees the names of the bodies around it, but none of their variables.
bool Checker::isInReach(const Symbol &symbol, const ast::Name &name) {
  if (symbol.isOuterLocal) {
    diags
        .report(diag::Unsupported, name.location,
                "a nested routine cannot use '{}' of the block around it; pass it as a parameter",
                name.text)
        .note(symbol.location, "it is declared here");
    return false;
  }
  if (symbol.owner == body)
    return true;
  bool isRoutine = symbol.kind >= Kind::Function;
  if (isRoutine && (statelessRoutines.contains(symbol.index) ||
                    !usesStateVariables(model, RoutineId(symbol.index)))) {
    statelessRoutines.insert(symbol.index);
    return true;
  }
  diags
      .report(diag::IllFormed, name.location, "'{}' {} of '{}', so '{}' cannot use it", name.text,
              isRoutine ? "uses variables" : "is a variable", model[symbol.owner].name,
              model[body].name)
      .note(symbol.location, "it is declared here");
  return false;
}

ExprId Checker::enumerator(const ast::Name &name, TypeId hint) {
  llvm::SmallVector<Enumerator, 1> matches = names.enumerators.lookup(key(name.text));
  if (matches.empty() && dialect == Dialect::Pascal)
    if (std::optional<ExprId> builtIn = pascalBuiltIn(name, {}, name.location))
      return *builtIn;
  for (auto [type, position] : matches)
    if (type == hint || matches.size() == 1)
      return add(ExprKind::Literal, type, name.location, {}, position);
  // In Pascal an inner enumerator hides an outer one.
  if (!matches.empty() && dialect == Dialect::Pascal)
    return add(ExprKind::Literal, matches.back().type, name.location, {}, matches.back().position);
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

ExprId Checker::unary(const ast::Expr &syntax) {
  TypeId type = syntax.op == Operator::Not ? BoolType : IntType;
  return add(ExprKind::Unary, type, syntax.location, {value(syntax.operands[0], type)}, 0,
             syntax.op);
}

/// Checks two expressions that should be alike, starting with one that has a type of its own.
std::pair<ExprId, ExprId> Checker::pair(const ast::Expr &left, const ast::Expr &right,
                                        TypeId hint) {
  bool swapped = !hint && needsHint(left) && !needsHint(right);
  ExprId first = infer(swapped ? right : left, hint);
  const ast::Expr &other = swapped ? left : right;
  ExprId second = first || !needsHint(other) ? infer(other, typeOf(first)) : ExprId();
  return swapped ? std::pair(second, first) : std::pair(first, second);
}

ExprId Checker::binary(const ast::Expr &syntax, TypeId hint) {
  if (isLogical(syntax.op))
    return add(ExprKind::Binary, BoolType, syntax.location,
               {value(syntax.operands[0], BoolType), value(syntax.operands[1], BoolType)}, 0,
               syntax.op);
  bool compares = isComparison(syntax.op);
  auto [left, right] = pair(syntax.operands[0], syntax.operands[1], compares ? TypeId() : hint);
  bool isInclusive = syntax.op == Operator::LessEqual || syntax.op == Operator::GreaterEqual;
  if (isInclusive && dialect == Dialect::Pascal && left &&
      model[typeOf(left)].kind == TypeKind::Set)
    return syntax.op == Operator::LessEqual ? subset(left, right, syntax.location)
                                            : subset(right, left, syntax.location);
  std::optional<Operator> op = operatorOn(syntax.op, left, right, syntax.location);
  if (!op)
    return {};
  TypeId type = compares                                    ? BoolType
                : model[typeOf(left)].kind == TypeKind::Int ? IntType
                                                            : typeOf(left);
  return add(ExprKind::Binary, type, syntax.location, {left, right}, 0, *op);
}

/// The operation that `op` stands for on these operands.
std::optional<Operator> Checker::operatorOn(Operator op, ExprId left, ExprId right,
                                            Location location) {
  if (!left || !right)
    return std::nullopt;
  TypeKind kind = model[typeOf(left)].kind;
  Operator meant = kind != TypeKind::Set      ? op
                   : op == Operator::Add      ? Operator::BitOr
                   : op == Operator::Multiply ? Operator::BitAnd
                   : op == Operator::Subtract ? Operator::Without
                                              : op;
  if (compatible(model, typeOf(left), typeOf(right)) && appliesTo(meant, kind))
    return meant;
  Diagnostic &error =
      diags.report(diag::TypeMismatch, location, "'{}' cannot be applied to {} and {}",
                   spelling(op), shown(typeOf(left)), shown(typeOf(right)));
  if (kind == TypeKind::Opaque || model[typeOf(right)].kind == TypeKind::Opaque)
    error.note(
        {},
        "an opaque value is only stored, passed and compared with others of its type for equality");
  return std::nullopt;
}

ExprId Checker::conditional(const ast::Expr &syntax, TypeId hint) {
  ExprId condition = value(syntax.operands[0], BoolType);
  auto [ifTrue, ifFalse] = pair(syntax.operands[1], syntax.operands[2], hint);
  if (!ifTrue || !ifFalse)
    return {};
  TypeId type = sameType(model, typeOf(ifTrue), typeOf(ifFalse)) ? typeOf(ifTrue) : IntType;
  return add(ExprKind::Conditional, type, syntax.location,
             {condition, ifTrue, require(ifFalse, typeOf(ifTrue))});
}

ExprId Checker::call(const ast::Expr &syntax, TypeId hint) {
  if (syntax.name().is("current")) {
    if (!checkCount(syntax.operands.size(), 1, "current", syntax.location, {}))
      return {};
    ExprId operand = infer(syntax.operands[0], hint);
    return add(ExprKind::Current, typeOf(operand), syntax.location, {operand});
  }
  if (dialect == Dialect::Pascal && !find(names.values, syntax.name()))
    if (std::optional<ExprId> builtIn =
            pascalBuiltIn(syntax.name(), syntax.operands, syntax.location))
      return *builtIn;
  if (!allowedHere(syntax.location, "a call"))
    return {};
  RoutineId function = callee(syntax.name(), Kind::Function);
  std::vector<ExprId> operands = arguments(function, syntax.operands, syntax.location);
  if (!function)
    return {};
  return add(ExprKind::Call, model[function].result, syntax.location, std::move(operands),
             function.index);
}

RoutineId Checker::callee(const ast::Name &name, Kind kind) {
  Symbol *found = find(names.values, name);
  if (found && found->kind == kind)
    return isInReach(*found, name) ? RoutineId(resolve(*found, name.location)) : RoutineId();
  if (!found && refuseLeftOut(name))
    return {};
  llvm::StringRef noun = kind == Kind::Function ? "function" : "procedure";
  if (found) {
    diags.report(diag::TypeMismatch, name.location, "'{}' is not a {}", name.text, noun)
        .note(found->location, "it is declared here");
  } else if (!isExcused(name.text)) {
    std::vector<std::string> known;
    for (const auto &entry : names.values)
      if (entry.second.kind == kind)
        known.push_back(entry.first().str());
    llvm::sort(known);
    Diagnostic &error =
        diags.report(diag::UnknownName, name.location, "unknown {} '{}'", noun, name.text);
    if (EventId event = emittable.find("", name.text))
      error.note(model[event].location, "to send this, write 'emit {}'", name.text);
    else
      error.suggest(key(name.text), known);
  }
  return {};
}

/// Holds an absent id after any error.
std::vector<ExprId> Checker::arguments(RoutineId id, llvm::ArrayRef<ast::Expr> syntax,
                                       Location call) {
  if (!id || !checkCount(syntax.size(), model[id].parameters.size(), model[id].name, call,
                         model[id].location)) {
    for (const ast::Expr &argument : syntax)
      value(argument, {});
    return {ExprId()};
  }
  std::vector<ExprId> operands;
  for (auto [position, argument] : llvm::enumerate(syntax)) {
    Variable parameter = model[model[id].parameters[position]];
    bool isReference = parameter.storage == Storage::Reference;
    ExprId operand = isReference ? place(argument) : value(argument, parameter.type);
    if (isReference && operand && parameter.type &&
        !sameType(model, typeOf(operand), parameter.type))
      diags
          .report(diag::TypeMismatch, argument.location, "expected exactly {}, found {}",
                  shown(parameter.type), shown(typeOf(operand)))
          .note(parameter.location, "'{}' is a 'var' parameter", parameter.name);
    operands.push_back(operand);
  }
  return operands;
}

bool Checker::checkCount(size_t given, size_t wanted, llvm::StringRef name, Location use,
                         Location declaration) {
  if (given == wanted)
    return true;
  Diagnostic &error = diags.report(diag::TypeMismatch, use, "'{}' takes {}, not {}", name,
                                   counted(wanted, "argument"), given);
  if (declaration)
    error.note(declaration, "it is declared here");
  return false;
}

} // namespace ambit
