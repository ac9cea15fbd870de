#include "Import/Script/HostedTranslator.h"

#include "Support/Warnings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral StandardGlobals[] = {"Array",
                                                   "Boolean",
                                                   "Date",
                                                   "Infinity",
                                                   "JSON",
                                                   "Math",
                                                   "NaN",
                                                   "Number",
                                                   "Object",
                                                   "RegExp",
                                                   "String",
                                                   "isFinite",
                                                   "isNaN",
                                                   "console",
                                                   "print",
                                                   "null",
                                                   "parseInt",
                                                   "parseFloat",
                                                   "undefined",
                                                   "eval",
                                                   "Error",
                                                   "Map",
                                                   "Set",
                                                   "encodeURIComponent",
                                                   "decodeURIComponent"};

/// "the sensors 'a', 'b'"
std::string listOfBorder(llvm::StringRef noun, llvm::ArrayRef<Snippet> names) {
  constexpr size_t MaxListed = 8;
  auto quoted = [](const Snippet &name) { return "'" + name.text + "'"; };
  std::string text =
      fmt::format("the {}{} {}", noun, names.size() == 1 ? "" : "s",
                  llvm::join(llvm::map_range(names.take_front(MaxListed), quoted), ", "));
  return names.size() > MaxListed ? fmt::format("{} and {} more", text, names.size() - MaxListed)
                                  : text;
}

/// Says whether the expression reads nothing else.
bool collectFixedVariables(const Inference &known, const ast::Expr &expr,
                           std::set<std::string> &names) {
  using Shape = ast::Expr::Kind;
  if (expr.kind == Shape::Name) {
    const TypeSlot *variable = known.findVariable(expr.name().text.str());
    names.insert(expr.name().text.str());
    return variable && variable->has(TypeSlot::Declared | TypeSlot::Assigned) &&
           !variable->has(TypeSlot::Changes | TypeSlot::External);
  }
  bool isLogic = expr.kind == Shape::Unary || (expr.kind == Shape::Binary && isLogical(expr.op));
  return expr.kind != Shape::InState && expr.kind != Shape::NotYet &&
         llvm::all_of(expr.operands, [&](const ast::Expr &operand) {
           bool isOpaque = isLogic && operand.kind == Shape::Text;
           return !isOpaque && collectFixedVariables(known, operand, names);
         });
}

} // namespace

bool HostedTranslator::isStandardGlobal(llvm::StringRef root) {
  return llvm::is_contained(StandardGlobals, root);
}

bool HostedTranslator::isHostName(const std::string &name) const {
  std::string root = rootOf(name);
  return !root.empty() && !isStandardGlobal(root) && !arguments.contains(root) &&
         !functions.contains(root) && !defines(root);
}

bool HostedTranslator::comesFromHost(const std::string &name) const {
  return isHostName(name) || name == "Math.random" || rootOf(name) == "Date" ||
         known.findWith(slotName(name), TypeSlot::FromHost | TypeSlot::External);
}

/// A variable that is declared and never given a value is one that the host fills in.
bool HostedTranslator::isHostCall(const Script &call) const {
  std::string callee = call.parts[0].dottedName(), root = slotName(rootOf(callee));
  if (isHostName(callee))
    return true;
  const TypeSlot *owner = known.findVariable(root);
  return owner && owner->has(TypeSlot::Declared) && !owner->has(TypeSlot::Assigned) &&
         !functions.contains(callee) &&
         llvm::none_of(known.fieldsOf(root),
                       [](const TypeSlot *field) { return field->has(TypeSlot::Assigned); });
}

/// A sensor always has a value, so it cannot say that the host's is missing.
bool HostedTranslator::asksForHostsPresence(const Script &node) const {
  auto isHosts = [&](const Script &part) {
    return part.kind == Script::Kind::Call ? isHostCall(part) : isHostName(part.dottedName());
  };
  auto isAbsence = [](const Script &part) {
    return part.dottedName() == "null" || part.dottedName() == "undefined";
  };
  if (node.kind == Script::Kind::Unary)
    return node.text == "typeof" && isHosts(node.parts[0]);
  return node.kind == Script::Kind::Binary && llvm::any_of(node.parts, isAbsence) &&
         llvm::any_of(node.parts, isHosts);
}

std::optional<Typed> HostedTranslator::special(const Script &node, const Sort &hint) {
  if (node.kind == Script::Kind::Call && isHostCall(node))
    return query(node, hint);
  if (asksForHostsPresence(node))
    refuse(node.location, "the question whether the host has this");
  if (node.kind == Script::Kind::Member && node.text != "length")
    if (const TypeSlot *whole =
            known.findWith(slotName(node.parts[0].dottedName()), TypeSlot::Assigned);
        whole && whole->has(TypeSlot::FromHost))
      refuse(node.location, fmt::format("the property '{}' of the host's data", node.text));
  return std::nullopt;
}

/// A call is a sensor only where some guard depends on it.
Typed HostedTranslator::query(const Script &call, const Sort &hint) {
  std::string name = call.parts.size() == 1 ? call.parts[0].dottedName() : call.spelling();
  if (!isDeciding && !isNamedSensor(name))
    refuse(call.location, fmt::format("the result of '{}'", call.parts[0].dottedName()));
  TypeSlot &sensor = known.variable(name, call.location);
  known.learn(sensor, TypeSlot::External);
  known.learn(sensor, hint);
  return read(sensor, call.location);
}

void HostedTranslator::effect(const Script &node, ast::Block &out) {
  if (node.kind != Script::Kind::Call)
    return Translator::effect(node, out);
  std::string callee = node.parts[0].dottedName();
  if (!changedBy(node).empty()) {
    forget(node, {node.location, fmt::format("a call of '{}'", node.parts[0].text)});
    return;
  }
  bool isHostsObject =
      llvm::StringRef(callee).contains('.') && known.findWith(slotName(callee), TypeSlot::FromHost);
  if (known.isSurvey() || !(isHostCall(node) || isHostsObject))
    return Translator::effect(node, out);
  llvm::ArrayRef<Script> given = llvm::ArrayRef(node.parts).drop_front();
  Fields fields;
  size_t count = std::max(given.size(), known.parametersOf("!" + outputName(callee)).size());
  for (size_t position = 0; position < count; ++position)
    fields.emplace_back(fmt::format("arg{}", position + 1),
                        position < given.size() ? valueIfTracked(given[position])
                                                : Typed{.traits = TypeSlot::Untracked});
  out.push_back(emitToHost(callee, fields, node.location));
}

ast::Expr HostedTranslator::decision(const Script &node) {
  if (node.kind == Script::Kind::Unary && node.text == "!")
    return ast::negation(decision(node.parts[0]), node.location);
  if (node.kind == Script::Kind::Binary && (node.text == "&&" || node.text == "||")) {
    ast::Expr left = decision(node.parts[0]);
    return ast::binary(ast::operatorSpelled(node.text), std::move(left), decision(node.parts[1]));
  }
  llvm::SaveAndRestore deciding(isDeciding, true);
  ast::Expr clause;
  std::optional<Untranslatable> problem = attempt([&] { clause = condition(node); });
  if (!problem)
    return clause;
  if (!admitsOpaqueGuards || !dependsOnHost(node))
    throw Untranslatable(*problem);
  forget(node, *problem);
  std::string prose = singleSpaced(node.spelling());
  warn(problem->location,
       fmt::format("Ambit cannot model {}, so \"{}\" is an opaque guard, which a test sets",
                   problem->what, prose));
  return draft.text(prose, node.location);
}

void HostedTranslator::noteIfFixed(const ast::Expr &guard) {
  std::set<std::string> names;
  if (!collectFixedVariables(known, guard, names) || names.empty())
    return;
  std::string message =
      fmt::format("nothing changes what this guard reads; if a test does, give --sensors {}",
                  llvm::join(names, ","));
  if (said.insert(message).second)
    draft.diags.report(diag::Convention, guard.location, "{}", message);
}

std::string HostedTranslator::addOutput(const std::string &wanted, Location at, bool isAssumed) {
  return outputs.emplace_back(Output{outputName(wanted), at, isAssumed}).name;
}

ast::Stmt HostedTranslator::emitToHost(const std::string &output, const Fields &fields,
                                       Location at) {
  std::string name = addOutput(output, at, /*isAssumed=*/true);
  return draft.emit(name, at, argumentsOf("!" + name, fields, at, /*isOutput=*/true));
}

std::vector<ast::Expr> HostedTranslator::argumentsOf(const std::string &key, const Fields &fields,
                                                     Location at, bool isOutput) {
  for (const auto &[name, given] : fields)
    known.parameter(key, name, at);
  std::vector<ast::Expr> passed;
  for (TypeSlot &field : known.parametersOf(key)) {
    auto given = llvm::find_if(fields, [&](auto &each) { return each.first == field.name; });
    Typed source = given == fields.end() ? undefined(at) : given->second;
    ast::Expr &argument = passed.emplace_back();
    if (!(source.traits & TypeSlot::Untracked))
      if (auto problem = attempt([&] { argument = pass(field, source, at); }))
        warn(at, fmt::format("Ambit cannot model {}, so this value is unchecked", problem->what));
    if (argument)
      continue;
    argument = isOutput ? draft.builtInType("any", at) : defaultOf(field.sort, at);
    if (!isOutput)
      giveUp(field, {at, "this value"}, source.traits & TypeSlot::FromHost);
  }
  return passed;
}

void HostedTranslator::declareBorder() {
  std::map<std::string, Location> firsts;
  for (const Output &output : outputs)
    firsts.try_emplace(output.name, output.location);
  for (const auto &[name, at] : firsts)
    declareEvent(Draft::Kind::Output, name, at, "!" + name);
  declareVariables();
  noteBorder();
  for (const TypeSlot *variable : known.untrackedVariables())
    warn(variable->loss.location, fmt::format("Ambit cannot model {}, so '{}' is unchecked",
                                              variable->loss.text, variable->name));
}

void HostedTranslator::noteBorder() {
  std::vector<Snippet> sensors, emitted;
  for (const TypeSlot *variable : used)
    if (isSensor(*variable) && !variable->has(TypeSlot::Declared) && !isNamedSensor(variable->name))
      sensors.push_back({variable->name, variable->location});
  std::set<std::string> seen(options.outputs.begin(), options.outputs.end());
  for (const Output &output : outputs)
    if (output.isAssumed && seen.insert(output.name).second)
      emitted.push_back({output.name, output.location});
  std::vector<std::string> parts;
  if (!sensors.empty())
    parts.push_back("sets " + listOfBorder("sensor", sensors));
  if (!emitted.empty())
    parts.push_back("expects " + listOfBorder("output", emitted));
  if (!parts.empty())
    draft.diags.report(diag::Opaque, (sensors.empty() ? emitted : sensors).front().location,
                       "what this file leaves to its host is the border of the model: a test {}",
                       llvm::join(parts, ", and "));
}

void HostedTranslator::reportUnsupported(const Untranslatable &problem) {
  Diagnostic &error = draft.diags.report(diag::Unsupported, problem.location,
                                         "Ambit cannot model {}", problem.what);
  if (!problem.variable.empty())
    error.note({}, "with --sensors {}, a test sets it", problem.variable);
}

void HostedTranslator::warn(Location at, const std::string &message) {
  constexpr size_t MaxWarnings = 30;
  if (!said.insert(message).second)
    return;
  if (++warnings <= MaxWarnings)
    draft.diags.report(diag::Assumed, at, "{}", message);
  else if (warnings == MaxWarnings + 1)
    draft.diags.report(diag::Assumed, at, "more is assumed; 'ambit convert' shows what is left");
}

} // namespace ambit
