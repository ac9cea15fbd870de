#include "Import/Uml/Labels.h"

#include "IR/Names.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::uml {
namespace {

/// `retry-able` and `yes/no` are words, though they could be read as arithmetic.
bool isArithmetic(const Script &node) {
  return node.kind == Script::Kind::Binary && node.text.size() == 1 &&
         llvm::StringRef("+-*/").contains(node.text);
}

std::vector<Snippet> statementsIn(const Snippet &source) {
  llvm::StringRef rest = source.view().trim();
  if (rest.starts_with("{") && rest.ends_with("}"))
    rest = rest.drop_front().drop_back();
  std::vector<Snippet> pieces;
  for (size_t from = 0; !rest.trim().empty();) {
    size_t end = from + std::min(findOutsideBrackets(rest.substr(from), ";\n"), rest.size() - from);
    llvm::StringRef piece = rest.take_front(end), after = rest.substr(end + 1);
    from = end + 1;
    if (after.ltrim().starts_with("else") || after.ltrim().starts_with("{"))
      continue;
    if (!piece.trim().empty())
      pieces.push_back(source.slice(piece));
    rest = after;
    from = 0;
  }
  return pieces;
}

} // namespace

Labels::Labels(Draft &draft, Inference &known, const Chart &chart, const ReadOptions &options,
               std::set<std::string> &raised, StateFinder findState)
    : Translator(draft, known, Spelling::Diagram), chart(chart), options(options), raised(raised),
      findState(std::move(findState)) {
  for (const Property &attribute : chart.attributes) {
    TypeSlot &variable = known.variable(attribute.name.text, attribute.name.location);
    known.learn(variable, attribute.sort);
    known.learn(variable, attribute.initial ? TypeSlot::Declared : 0U);
  }
}

void Labels::noteOpaqueText() const {
  Texts ties, sensors;
  for (const Arrow &arrow : chart.arrows)
    if (!arrow.tieBreak.empty())
      ties.insert({arrow.tieBreak, arrow.location});
  for (const TypeSlot *variable : used)
    if (isSensor(*variable) && !llvm::is_contained(options.sensors, variable->name))
      sensors.insert({variable->name, variable->location});
  std::vector<std::string> set, expected;
  Location first;
  auto add = [&](std::vector<std::string> &to, const Texts &texts, llvm::StringRef noun,
                 llvm::StringRef role = "") {
    if (texts.empty())
      return;
    first = first ? first : texts.front().second;
    to.push_back(fmt::format("{}{} ('{}'{})", counted(texts.size(), noun), role,
                             texts.front().first, texts.size() > 1 ? ", ..." : ""));
  };
  add(set, opaqueGuards, "opaque guard");
  add(set, ties, "guard", " between arrows that are alike");
  add(set, sensors, "sensor");
  add(expected, opaqueActions, "opaque action");
  if (!set.empty() || !expected.empty())
    draft.diags.report(diag::Opaque, first, "a test {}{}{}; 'ambit convert' shows them all",
                       set.empty() ? "" : "sets " + llvm::join(set, " and "),
                       set.empty() || expected.empty() ? "" : ", and ",
                       expected.empty() ? "" : "expects " + expected.front());
}

bool Labels::succeeds(llvm::function_ref<void()> translate) {
  size_t variables = used.size(), outputs = emitted.size();
  try {
    translate();
    return true;
  } catch (const Untranslatable &) {
    while (used.size() > variables)
      used.pop_back();
    while (emitted.size() > outputs)
      emitted.pop_back();
    return false;
  }
}

ast::Expr Labels::bind(const Trigger &trigger) {
  const std::string &event = trigger.name.text;
  Location at = trigger.name.location;
  received.insert({event, at});
  if (trigger.kind == Trigger::Kind::Internal)
    raised.insert(event);
  ast::Expr pattern = draft.pattern(event, at);
  std::deque<TypeSlot> &slots = known.parametersOf(event);
  for (auto [position, parameter] : llvm::enumerate(trigger.parameters)) {
    const std::string &name = parameter.name.text;
    TypeSlot &slot = position < slots.size() ? slots[position] : known.parameter(event, name, at);
    known.learn(slot, parameter.sort);
    pattern.operands.push_back(draft.reference(name, at));
    for (const std::string &spelled : {name, "event." + name, event + "." + name})
      arguments[spelled] = {pattern.operands.back(), slot.sort, &slot};
  }
  if (!pattern.operands.empty())
    pattern.operands.resize(slots.size(), draft.builtInType("_", at));
  return pattern;
}

ast::Expr Labels::delay(const Trigger &trigger) {
  ast::Expr length;
  if (trigger.milliseconds)
    return ast::number(*trigger.milliseconds, trigger.name.location);
  if (succeeds([&] { length = integer(parseExpression(trigger.name)); }) && readsVariables(length))
    return length;
  return {};
}

ast::Expr Labels::guard(const Snippet &source) {
  ast::Expr result;
  if (succeeds([&] {
        Script script = parseExpression(source);
        if (isArithmetic(script) || script.kind == Script::Kind::Text)
          refuse(source.location, "");
        quoteConstants(script);
        result = condition(script);
      }))
    return result;
  std::string prose = singleSpaced(source.view().trim('"'));
  if (!source.view().starts_with("\""))
    opaqueGuards.insert({prose, source.location});
  return draft.text(prose, source.location);
}

bool Labels::readsVariables(const ast::Expr &guard) const {
  const TypeSlot *variable =
      guard.kind == ast::Expr::Kind::Name ? known.findVariable(guard.name().text.str()) : nullptr;
  return (variable && !isSensor(*variable)) ||
         llvm::any_of(guard.operands, [&](const ast::Expr &part) { return readsVariables(part); });
}

void Labels::addActions(llvm::ArrayRef<Snippet> sources, ast::Block &out) {
  for (const Snippet &source : sources)
    for (const Snippet &piece : statementsIn(source))
      addAction(piece, out);
}

void Labels::addAction(const Snippet &source, ast::Block &out) {
  Script script;
  ast::Block code;
  if (succeeds([&] {
        script = parseStatements(source);
        quoteConstants(script);
        statement(script, code);
      }))
    return llvm::append_range(out, code);
  markExternal(script);
  llvm::StringRef first = source.view().take_front(wordLength(source.text));
  if (source.view().drop_front(first.size()).ltrim(" :+-*/").starts_with("=") && !first.empty())
    known.learn(variableNamed(first.str(), source.location), TypeSlot::External);
  std::string prose = singleSpaced(source.view().trim('"'));
  if (!source.view().starts_with("\""))
    opaqueActions.insert({prose, source.location});
  out.push_back(draft.observe(prose, source.location));
}

/// What an opaque action assigns may have any value afterwards.
void Labels::markExternal(const Script &node) {
  if (node.kind == Script::Kind::Assign && !node.parts[0].dottedName().empty())
    known.learn(variableNamed(node.parts[0].dottedName(), node.location), TypeSlot::External);
  for (const Script &part : node.parts)
    markExternal(part);
}

TypeSlot &Labels::variableNamed(const std::string &name, Location at) {
  llvm::StringRef own = name;
  if (!own.consume_front("self."))
    own.consume_front("this.");
  TypeSlot &variable = known.variable(own.str(), at);
  if (llvm::is_contained(options.sensors, own))
    known.learn(variable, TypeSlot::External);
  // A clock, say: the diagram resets it and reads it, and something else advances it.
  if (chart.isSketch && !known.isSurvey() && variable.has(TypeSlot::Assigned) &&
      variable.has(TypeSlot::Read) && !variable.has(TypeSlot::Varies))
    known.learn(variable, TypeSlot::External);
  return variable;
}

bool Labels::isConstantName(const Script &node) const {
  if (node.kind != Script::Kind::Name || !llvm::isUpper(node.text.front()) ||
      arguments.contains(node.text))
    return false;
  for (const Enumeration &enumeration : chart.enumerations)
    if (llvm::is_contained(enumeration.literals, node.text))
      return false;
  const TypeSlot *variable = known.findVariable(node.text);
  return !variable || !variable->has(TypeSlot::Assigned | TypeSlot::Declared);
}

/// In `mode = AUTO` and `mode == AUTO`, a capitalised name that is never assigned stands for
/// itself.
void Labels::quoteConstants(Script &node) const {
  bool isEquality = node.kind == Script::Kind::Binary &&
                    (node.text.starts_with("==") || node.text.starts_with("!="));
  if ((isEquality || (node.kind == Script::Kind::Assign && node.text.empty())) &&
      isConstantName(node.parts[1]))
    node.parts[1].kind = Script::Kind::Text;
  for (Script &part : node.parts)
    quoteConstants(part);
}

std::optional<Typed> Labels::special(const Script &node, const Sort &hint) {
  if (node.kind == Script::Kind::Call)
    return query(node, hint);
  if (node.text == "null" && node.kind == Script::Kind::Name)
    refuse(node.location, "");
  // A test could not give `MAX_TRIES` a value.
  if (isConstantName(node) && hint.is(Sort::Kind::Int) && node.text.size() > 1 &&
      llvm::none_of(node.text, llvm::isLower))
    refuse(node.location, "");
  return enumerator(node);
}

std::optional<Typed> Labels::enumerator(const Script &node) {
  std::string name = node.dottedName();
  for (const Enumeration &type : chart.enumerations)
    if (!name.empty() && llvm::is_contained(type.literals, node.text) &&
        (name == type.name.text + "." + node.text ||
         (name == node.text && !known.findVariable(name) && !arguments.contains(name))))
      return Typed{{.kind = ast::Expr::Kind::Member,
                    .location = node.location,
                    .path = draft.path(node.text, node.location),
                    .operands = {draft.reference(type.name.text, node.location)}},
                   {Sort::Kind::Enum, 0, type.name.text}};
  return std::nullopt;
}

/// STARS writes `(e)` for a function that is handed the event.
llvm::ArrayRef<Script> Labels::argumentsOf(const Script &call) const {
  if (call.kind != Script::Kind::Call ||
      (chart.actsFirst && call.parts.size() == 2 && call.parts[1].dottedName() == "e"))
    return {};
  return llvm::ArrayRef(call.parts).drop_front();
}

std::optional<Typed> Labels::query(const Script &call, const Sort &hint) {
  std::string callee = call.parts[0].dottedName();
  llvm::ArrayRef<Script> given = argumentsOf(call);
  if (given.empty() && !callee.empty())
    return value(call.parts[0], hint);
  if (given.size() == 1 &&
      llvm::is_contained({"in", "In", "isInState", "oclInState", "oclIsInState"},
                         call.parts[0].text))
    if (std::optional<ast::Path> state = findState(given[0].text, given[0].location))
      return Typed{ast::inState(*state), {Sort::Kind::Bool}};
  return std::nullopt;
}

void Labels::effect(const Script &node, ast::Block &out) {
  const Script &call = node.kind == Script::Kind::Signal ? node.parts[0] : node;
  std::string name = (call.kind == Script::Kind::Call ? call.parts[0] : call).dottedName();
  bool isRaised = node.kind == Script::Kind::Signal && node.text == "raise" &&
                  !llvm::is_contained(options.outputs, name);
  Location at = call.location;
  if (name.empty() || (!isRaised && raised.contains(name)))
    refuse(at, "");
  if (isRaised)
    raised.insert(name);
  if (known.isSurvey())
    return;

  std::string key = isRaised ? name : "!" + name;
  llvm::ArrayRef<Script> given = argumentsOf(call);
  std::vector<Typed> values;
  for (const Script &argument : given) {
    // An argument that the diagram says nothing else about is the implementation's affair.
    const TypeSlot *variable = known.findVariable(argument.dottedName());
    if (!argument.dottedName().empty() && !arguments.contains(argument.dottedName()) &&
        !enumerator(argument) && (!variable || isSensor(*variable)))
      refuse(at, "");
    values.push_back(value(argument));
  }
  std::deque<TypeSlot> &slots = known.parametersOf(key);
  if (slots.size() != given.size() && (!slots.empty() || emitted.contains(name)))
    refuse(at, "");
  std::vector<ast::Expr> passed;
  for (auto [position, typed] : llvm::enumerate(values)) {
    if (position == slots.size())
      known.parameter(key, fmt::format("arg{}", position + 1), at);
    passed.push_back(pass(slots[position], typed, at));
  }
  out.push_back(isRaised ? raise(name, at) : draft.emit(name, at));
  out.back().operands = std::move(passed);
  if (!isRaised)
    emitted.insert({name, at});
}

ast::Stmt Labels::raise(const std::string &event, Location at) {
  received.insert({event, at});
  raised.insert(event);
  return draft.emit(event, at);
}

ast::Block Labels::declareAll() {
  ast::Block start;
  for (const Property &attribute : chart.attributes) {
    Script place{Script::Kind::Name, attribute.name.text, attribute.name.location};
    if (attribute.initial && used.contains(&known.variable(place.text, place.location)) &&
        !succeeds([&] { assign(place, parseExpression(attribute.initial), start); }))
      known.learn(known.variable(place.text, place.location), TypeSlot::External);
  }
  for (const Enumeration &type : chart.enumerations) {
    std::vector<ast::Binding> literals;
    literals.reserve(type.literals.size());
    for (const std::string &literal : type.literals)
      literals.push_back({draft.name(literal, type.name.location)});
    draft.declare(Draft::Kind::Enum, type.name.text, type.name.location).members = literals;
  }
  for (const auto &[name, at] : received)
    declareEvent(raised.contains(name) ? Draft::Kind::Event : Draft::Kind::Input, name, at);
  for (const auto &[name, at] : emitted)
    declareEvent(Draft::Kind::Output, name, at, "!" + name);
  noteOpaqueText();
  declareVariables();
  return start;
}

} // namespace ambit::uml
