// Statements, variables and declarations.
#include "Import/Script/Translator.h"

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

std::string flagName(const TypeSlot &variable) { return variable.name + " is set"; }

bool mentions(const Script &node, llvm::StringRef name) {
  return node.dottedName() == name ||
         llvm::any_of(node.parts, [&](const Script &part) { return mentions(part, name); });
}

} // namespace

Script Translator::parseExpression(const Snippet &source) const {
  return parseScriptExpression(source, spelling);
}

Script Translator::parseStatements(const Snippet &source) const {
  return parseScriptStatements(source, spelling);
}

void Translator::declareFunctions(const Script &block) {
  for (const Script &part : block.parts)
    if (part.kind == Script::Kind::Function)
      functions[part.text] = part;
}

void Translator::statement(const Script &node, ast::Block &out) {
  auto nested = [&](const Script &body) {
    ast::Block block;
    statement(body, block);
    return block;
  };
  switch (node.kind) {
  case Script::Kind::Block:
    declareFunctions(node);
    for (const Script &part : node.parts)
      statement(part, out);
    return;
  case Script::Kind::Function: return;
  case Script::Kind::Declare:
    if (expansionDepth > 0)
      refuse(node.location, "a function's own variables");
    known.learn(assignedVariable(node.text, node.location), TypeSlot::Declared);
    if (node.parts.empty())
      return known.learn(assignedVariable(node.text, node.location), TypeSlot::MayBeUndefined);
    return assign({Script::Kind::Name, node.text, node.location}, node.parts[0], out);
  case Script::Kind::Assign:
    return node.text.empty() ? assign(node.parts[0], node.parts[1], out) : update(node, out);
  case Script::Kind::If:
  case Script::Kind::While: {
    ast::Stmt stmt{node.kind == Script::Kind::If ? StmtKind::If : StmtKind::While, node.location};
    stmt.operands = {node.kind == Script::Kind::If ? decision(node.parts[0])
                                                   : condition(node.parts[0])};
    for (const Script &body : llvm::drop_begin(node.parts))
      stmt.blocks.push_back(nested(body));
    return out.push_back(std::move(stmt));
  }
  case Script::Kind::Return: refuse(node.location, "'return' among other statements");
  case Script::Kind::Unread: refuse(node.location, node.problem);
  default: return effect(node, out);
  }
}

void Translator::effect(const Script &node, ast::Block &out) {
  std::string callee = node.kind == Script::Kind::Call ? node.parts[0].dottedName() : "";
  if (callee.starts_with("console.") || callee == "print")
    return;
  if (!functions.contains(callee))
    return static_cast<void>(value(node));
  // Arguments are evaluated before the body changes anything.
  expand(node, [&](const Script &body) {
    for (Typed &argument : llvm::make_second_range(arguments))
      if (argument.sort.isKnown())
        argument.expr = draft.addLocal("argument", argument.expr, out);
    statement(body, out);
  });
}

void Translator::expand(const Script &call, llvm::function_ref<void(const Script &)> translate) {
  constexpr unsigned MaxExpansionDepth = 8, MaxExpansions = 1000;
  Script function = functions.at(call.parts[0].dottedName());
  expansions = expansionDepth == 0 ? 0 : expansions + 1;
  if (expansionDepth == MaxExpansionDepth || expansions == MaxExpansions)
    refuse(call.location, "a function that calls itself, or so many others");
  if (function.parts.size() != call.parts.size())
    refuse(call.location, "a call with another number of arguments than the function has");
  std::map<std::string, Typed> given;
  for (auto [parameter, argument] : llvm::zip(function.parts, llvm::drop_begin(call.parts))) {
    Typed &typed = given[parameter.text] = value(argument);
    if (typed.sort.length != 0)
      refuse(argument.location, "an array as an argument");
  }
  llvm::SaveAndRestore scope(arguments, std::move(given));
  llvm::SaveAndRestore deeper(expansionDepth, expansionDepth + 1);
  translate(function.parts.back());
}

void Translator::update(const Script &node, ast::Block &out) {
  Script result = node;
  result.kind = Script::Kind::Binary;
  assign(node.parts[0], result, out);
}

void Translator::assign(const Script &place, const Script &source, ast::Block &out) {
  if (source.kind == Script::Kind::Object)
    return assignObject(place, source, out);
  if (place.kind == Script::Kind::Index)
    return assignElement(place,
                         source.kind == Script::Kind::Index && !known.isSurvey() ? element(source)
                                                                                 : value(source),
                         out);
  std::string name = place.dottedName();
  if (name.empty() || arguments.contains(name))
    refuse(place.location, "an assignment to this");
  TypeSlot &variable = assignedVariable(name, place.location);
  bool isZero = source.kind == Script::Kind::Number && source.number == 0;
  known.learn(variable, isZero ? TypeSlot::Assigned : TypeSlot::Assigned | TypeSlot::Varies);
  Typed typed = value(source, variable.sort);
  if (typed.sort.length != 0 && source.kind != Script::Kind::Array &&
      !(source.kind == Script::Kind::Call && source.parts[0].text == "slice"))
    refuse(source.location, "two names for one array");
  store(variable, std::move(typed), place.location, out);
}

/// Each field is a variable of its own.
void Translator::assignObject(const Script &place, const Script &object, ast::Block &out) {
  std::string name = place.dottedName();
  if (name.empty() || mentions(object, name))
    refuse(object.location, "an object that is made from the one it replaces");
  TypeSlot &whole = assignedVariable(name, place.location);
  if (whole.has(TypeSlot::Assigned))
    refuse(place.location, fmt::format("'{}' as both an object and a plain value", name));
  known.learn(whole, TypeSlot::Declared);
  for (TypeSlot *field : known.fieldsOf(whole.name)) {
    llvm::StringRef key = llvm::StringRef(field->name).drop_front(whole.name.size() + 1);
    auto isGiven = [&](const Script &each) { return each.text == key.split('.').first; };
    if (field->has(TypeSlot::Assigned) && llvm::none_of(object.parts, isGiven))
      store(*field, undefined(object.location), object.location, out);
  }
  for (const Script &field : object.parts)
    assign({Script::Kind::Member, field.text, field.location, {place}}, field.parts[0], out);
}

void Translator::assignElement(const Script &place, Typed source, ast::Block &out) {
  Typed target = element(place);
  if (known.isSurvey() || target.sort.kind == Sort::Kind::Unknown)
    return;
  if (place.parts[0].dottedName().empty() || source.traits & TypeSlot::Absences ||
      (source.sort != target.sort && source.sort.kind != Sort::Kind::Unknown))
    refuse(place.location, "an array whose elements change their type");
  TypeSlot &variable = assignedVariable(place.parts[0].dottedName(), place.location);
  known.learn(variable, source.strings);
  known.learn(variable, source.traits);
  out.push_back(ast::assignment(std::move(target.expr), std::move(source.expr)));
}

ast::Expr Translator::pass(TypeSlot &slot, Typed source, Location at) {
  if (source.expr.kind == ast::Expr::Kind::Number && !llvm::isInt<32>(source.expr.value))
    refuse(source.expr.location, "a number of more than 32 bits");
  known.learn(slot, source.sort);
  known.learn(slot, source.traits);
  known.learn(slot, source.strings);
  if (source.slot) {
    known.learn(*source.slot, slot.sort);
    known.learn(*source.slot, slot.traits & TypeSlot::Operand);
  }
  if (!source.sort.isKnown())
    return defaultOf(slot.sort, at);
  if (source.sort != slot.sort)
    refuse(at,
           fmt::format("'{}' as both {} and {}", slot.name, slot.sort.noun(), source.sort.noun()));
  return std::move(source.expr);
}

void Translator::store(TypeSlot &variable, Typed source, Location at, ast::Block &out) {
  known.learn(variable, TypeSlot::Assigned);
  if (known.isUntracked(variable))
    return;
  if (variable.has(TypeSlot::External))
    refuse(at, fmt::format("a change to '{}', which is also set from outside", variable.name));
  ast::Expr presence = variable.has(TypeSlot::Flagged) ? presenceOf(source) : ast::Expr();
  out.push_back(
      ast::assignment(draft.reference(variable.name, at), pass(variable, std::move(source), at)));
  if (presence)
    out.push_back(ast::assignment(draft.reference(flagName(variable), at), std::move(presence)));
  used.insert(&variable);
}

void Translator::checkTracked(const TypeSlot &slot, Location at) const {
  if (known.isUntracked(slot))
    throw Untranslatable{at, fmt::format("the value of '{}'", slot.name),
                         Untranslatable::Reason::Unsupported, slot.name};
}

Typed Translator::read(TypeSlot &variable, Location at) {
  checkTracked(variable, at);
  known.learn(variable, isDeciding ? TypeSlot::Read | TypeSlot::Decisive : TypeSlot::Read);
  if (isSensor(variable) && !known.isSurvey())
    known.learn(variable, TypeSlot::AnyString);
  used.insert(&variable);
  return {draft.reference(variable.name, at), variable.sort, &variable,
          variable.traits & (TypeSlot::Absences | TypeSlot::AnyString), variable.strings};
}

ast::Expr Translator::presenceOf(const Typed &typed) {
  Location at = typed.expr.location;
  if (typed.presence)
    return typed.presence;
  if (!(typed.traits & TypeSlot::Absences) || typed.sort.kind == Sort::Kind::Nothing)
    return ast::boolean(typed.sort.kind != Sort::Kind::Nothing, at);
  if (!typed.slot || !used.contains(typed.slot))
    refuse(at, "the question whether this has a value");
  known.learn(*typed.slot, TypeSlot::Flagged);
  return draft.reference(flagName(*typed.slot), at);
}

Typed Translator::literal(llvm::StringRef text, Location at) {
  return {.expr = draft.text(text, at), .sort = {Sort::Kind::String}, .strings = {text.str()}};
}

Typed Translator::undefined(Location at, unsigned absence) {
  return {.expr = ast::number(0, at), .sort = {Sort::Kind::Nothing}, .traits = absence};
}

ast::Expr Translator::defaultOf(const Sort &sort, Location at) {
  if (sort.length != 0)
    return {.kind = ast::Expr::Kind::Brackets,
            .location = at,
            .operands = std::vector(sort.length, defaultOf({sort.kind, 0, sort.enumeration}, at))};
  if (sort.kind == Sort::Kind::Enum)
    refuse(at, "an enumeration without a value");
  return sort.kind == Sort::Kind::Bool     ? ast::boolean(false, at)
         : sort.kind == Sort::Kind::String ? draft.text("", at)
                                           : ast::number(0, at);
}

ast::Expr Translator::typeSyntax(const Sort &sort, Location at) {
  ast::Expr scalar = sort.kind == Sort::Kind::Enum     ? draft.reference(sort.enumeration, at)
                     : sort.kind == Sort::Kind::Bool   ? draft.builtInType("bool", at)
                     : sort.kind == Sort::Kind::String ? draft.builtInType("string", at)
                                                       : draft.builtInType("int", at);
  return sort.length == 0 ? scalar : ast::indexed(scalar, ast::number(sort.length, at));
}

/// ECMAScript's numbers do not overflow at 32 bits, so tests must not provoke that with huge
/// inputs.
ast::Expr Translator::inputType(const TypeSlot &slot, Location at) {
  constexpr int64_t LeastBound = 1'000'000;
  if (!slot.has(TypeSlot::Operand) || !slot.sort.is(Sort::Kind::Int) ||
      largestNumber > INT32_MAX / 2)
    return typeSyntax(slot.sort, at);
  int64_t bound = std::max(LeastBound, 2 * largestNumber);
  return {.kind = ast::Expr::Kind::Range,
          .location = at,
          .operands = {ast::number(-bound, at), ast::number(bound, at)}};
}

void Translator::declareVariables() {
  for (const TypeSlot *variable : used) {
    Location at = variable->location;
    Draft::Kind kind = isSensor(*variable) ? Draft::Kind::Sensor : Draft::Kind::Variable;
    draft.declare(kind, variable->name, at).type =
        isSensor(*variable) ? inputType(*variable, at) : typeSyntax(variable->sort, at);
    if (variable->has(TypeSlot::Flagged))
      draft.declare(kind, flagName(*variable), at).type = draft.builtInType("bool", at);
  }
}

void Translator::declareEvent(Draft::Kind kind, const std::string &event, Location at,
                              const std::string &key) {
  std::vector<ast::Binding> members;
  for (const TypeSlot &parameter : known.parametersOf(key.empty() ? event : key))
    members.push_back({draft.name(parameter.name, at), kind == Draft::Kind::Input
                                                           ? inputType(parameter, at)
                                                           : typeSyntax(parameter.sort, at)});
  draft.declare(kind, event, at).members = std::move(members);
}

} // namespace ambit
