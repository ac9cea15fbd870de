#include "Import/Scxml/ScxmlData.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral SystemVariables[] = {"_event", "_sessionid", "_name", "_ioprocessors",
                                                   "_x"};
constexpr llvm::StringLiteral EcmaScriptGlobals[] = {
    "Array",    "Boolean",    "Date",   "Infinity", "JSON",     "Math",     "NaN",
    "Number",   "Object",     "RegExp", "String",   "console",  "isFinite", "isNaN",
    "parseInt", "parseFloat", "this",   "null",     "undefined"};

constexpr llvm::StringLiteral KeptData = "last event";

llvm::StringRef rootOf(llvm::StringRef dotted) { return dotted.split('.').first; }

std::string binderOf(const std::string &field) {
  return field == WholeData ? "_event.data" : "_event.data." + field;
}

bool isJsonValue(const Script &node) {
  using enum Script::Kind;
  return llvm::is_contained({Number, Bool, Text, Array, Object}, node.kind) ||
         (node.kind == Unary && node.parts[0].kind == Number);
}

} // namespace

ast::Expr ScxmlData::pattern(const ScxmlEvent &event, Location at, bool bindsData) {
  if (!event.completed.empty())
    return draft.donePattern(draft.path(event.completed, at));
  std::vector<std::string> binders;
  if (bindsData)
    for (const TypeSlot &field : known.parametersOf(event.name))
      binders.push_back(binderOf(field.name));
  return draft.pattern(event.name, at, binders);
}

TypeSlot &ScxmlData::doneField(const std::string &state, const std::string &field, Location at) {
  return known.variable(fmt::format("done({}).{}", state, field), at);
}

std::optional<Script> ScxmlData::valueIn(pugi::xml_node element) {
  const XmlFile &xml = document.xml;
  if (Snippet source = xml.attribute(element, "src"))
    refuse(source.location, "'src', since it reads no other files; write the content in place");
  if (Snippet expr = xml.attribute(element, "expr"))
    return parseExpression(expr);
  if (!childElements(element).empty())
    refuse(xml.locate(element), "XML as a value");
  Snippet content = xml.text(element);
  if (!content)
    return std::nullopt;
  if (llvm::StringRef("[{\"-").contains(content.text.front()) || llvm::isDigit(content.text[0]) ||
      content.text == "true" || content.text == "false") {
    Script json = parseExpression(content);
    if (isJsonValue(json))
      return json;
  }
  return Script{Script::Kind::Text, singleSpaced(content.text), content.location};
}

Script ScxmlData::location(const Snippet &source) {
  Script place = parseExpression(source);
  if (place.kind != Script::Kind::Name && place.kind != Script::Kind::Member &&
      place.kind != Script::Kind::Index)
    throw Untranslatable{source.location, "this is no location", Untranslatable::Reason::Fails};
  return place;
}

void ScxmlData::checkNames(const Script &node) {
  if (node.kind == Script::Kind::Name && !llvm::is_contained(SystemVariables, node.text) &&
      !llvm::is_contained(EcmaScriptGlobals, node.text))
    variableNamed(node.text, node.location);
  if (node.kind != Script::Kind::Unary || node.text != "typeof")
    for (const Script &part : llvm::drop_begin(node.parts, node.kind == Script::Kind::Call))
      checkNames(part);
}

TypeSlot &ScxmlData::variableNamed(const std::string &name, Location at) {
  llvm::StringRef root = rootOf(name);
  if (llvm::is_contained(EcmaScriptGlobals, root) || llvm::is_contained(SystemVariables, root))
    refuse(at, fmt::format("'{}'", name));
  const TypeSlot *whole = known.findVariable(root.str());
  if (!known.isSurvey() && (!whole || !whole->has(TypeSlot::Declared)))
    throw Untranslatable{at, fmt::format("'{}' is not declared", root),
                         Untranslatable::Reason::Fails};
  TypeSlot &variable = known.variable(name, at);
  if (!known.isSurvey() && !variable.has(TypeSlot::Assigned | TypeSlot::External))
    known.learn(variable, TypeSlot::MayBeUndefined);
  return variable;
}

TypeSlot &ScxmlData::assignedVariable(const std::string &name, Location at) {
  if (llvm::is_contained(SystemVariables, rootOf(name)))
    throw Untranslatable{at, fmt::format("'{}' cannot be changed", name),
                         Untranslatable::Reason::Fails};
  if (declaresOnAssignment)
    known.learn(known.variable(name, at), TypeSlot::Declared);
  return variableNamed(name, at);
}

std::optional<Typed> ScxmlData::special(const Script &node, const Sort &hint) {
  Location at = node.location;
  if (node.kind == Script::Kind::Call && node.parts[0].dottedName() == "In")
    return stateTest(node);
  if (node.kind == Script::Kind::Binary)
    return nameTest(node);
  std::string dotted = node.dottedName();
  llvm::StringRef name = dotted;
  if (name == "_sessionid")
    return literal(OwnSession.drop_front(llvm::StringRef("#_scxml_").size()), at);
  if (Snippet own = document.xml.attribute(document.xml.root(), "name"); name == "_name")
    return own ? literal(own.text, at) : undefined(at);
  if (name == "_ioprocessors.scxml.location" ||
      name == fmt::format("_ioprocessors.{}.location", ScxmlProcessor.data()))
    return literal(OwnSession, at);
  if (name == "_event") {
    // An object, of which only the presence can be asked.
    Typed event = byEvent([](const ScxmlEvent &) { return ""; }, at);
    event.sort.length = 1;
    return event;
  }
  if (!name.consume_front("_event."))
    return std::nullopt;
  if (name == "data" || name.consume_front("data."))
    return eventData(name.str(), hint, at);
  return eventProperty(name, at);
}

Typed ScxmlData::stateTest(const Script &call) {
  if (call.parts.size() != 2 || call.parts[1].kind != Script::Kind::Text)
    refuse(call.location, "In() of anything but a quoted id");
  const Script &id = call.parts[1];
  bool isHistory = document.tag(document.findState(id.text)) == "history";
  return {isHistory ? ast::boolean(false, id.location)
                    : ast::inState(draft.path(id.text, id.location)),
          {Sort::Kind::Bool}};
}

/// `_event.name == 'a'` names an event, which may be one that no descriptor spells out.
std::optional<Typed> ScxmlData::nameTest(const Script &node) {
  bool isNameFirst = node.parts[0].dottedName() == "_event.name";
  const Script &name = node.parts[isNameFirst ? 0 : 1], &other = node.parts[isNameFirst ? 1 : 0];
  if (!(node.text.starts_with("==") || node.text.starts_with("!=")) ||
      name.dottedName() != "_event.name" || other.kind != Script::Kind::Text)
    return std::nullopt;
  if (document.addMentioned(other.text, other.location))
    known.askForAnotherRound();
  Location at = node.location;
  auto event = document.events.find(other.text);
  ast::Expr test =
      event == document.events.end() ? ast::boolean(false, at) : isHandled(event->second, at);
  return Typed{node.text.front() == '!' ? ast::negation(test, at) : test, {Sort::Kind::Bool}};
}

/// As in SCXML, an event stays the present one through the eventless transitions that follow it.
ast::Expr ScxmlData::isHandled(const ScxmlEvent &event, Location at) {
  return ast::negation(
      {.kind = ast::Expr::Kind::NotYet, .location = at, .operands = {pattern(event, at)}}, at);
}

Typed ScxmlData::eventProperty(llvm::StringRef name, Location at) {
  auto isExternal = [&](const ScxmlEvent &event) {
    if (event.origins & (event.origins - 1))
      refuse(at, fmt::format("_event.{} where '{}' comes about in two ways", name, event.name));
    return !(event.origins & (ScxmlEvent::Raised | ScxmlEvent::Platform));
  };
  return byEvent(
      [&](const ScxmlEvent &event) -> std::optional<std::string> {
        if (name == "name")
          return event.name;
        if (name == "type")
          return isExternal(event)                     ? "external"
                 : event.origins == ScxmlEvent::Raised ? "internal"
                                                       : "platform";
        if (name == "origin" || name == "origintype") {
          if (!isExternal(event) || event.origins == 0)
            return std::nullopt;
          return (name == "origin" ? OwnSession : ScxmlProcessor).str();
        }
        if (name != "invokeid" && (name != "sendid" || event.sendIds.size() > 1))
          refuse(at, fmt::format("_event.{}", name));
        if (name == "invokeid" || event.sendIds.empty() || event.sendIds.begin()->empty())
          return std::nullopt;
        return *event.sendIds.begin();
      },
      at);
}

Typed ScxmlData::byEvent(Property property, Location at) {
  std::map<std::string, std::vector<ast::Expr>> cases;
  for (const ScxmlEvent &event : llvm::make_second_range(document.events))
    if (std::optional<std::string> text = property(event))
      cases[*text].push_back(isHandled(event, at));
  Typed result = literal("", at);
  result.traits = TypeSlot::MayBeUndefined;
  std::vector<ast::Expr> all;
  for (auto &[text, events] : cases) {
    if (result.strings.size() > MaxNesting / 2)
      refuse(at, "this property of so many events as a value");
    all.push_back(ast::anyOf(std::move(events), at));
    result.expr = ast::conditional(all.back(), draft.text(text, at), std::move(result.expr));
    result.strings.insert(text);
  }
  result.presence = ast::anyOf(std::move(all), at);
  return result;
}

bool ScxmlData::hasField(const ScxmlEvent &event, const std::string &field) {
  if (event.completed.empty())
    return findNamed(known.parametersOf(event.name), field) != nullptr;
  return doneField(event.completed, field, event.location).has(TypeSlot::Assigned);
}

void ScxmlData::keepData(llvm::ArrayRef<const ScxmlEvent *> events, Location at, ast::Block &out) {
  for (TypeSlot *kept : known.fieldsOf(KeptData.str())) {
    std::string field = kept->name.substr(KeptData.size() + 1);
    if (llvm::any_of(events, [&](const ScxmlEvent *event) { return hasField(*event, field); }))
      store(*kept, eventData(field, kept->sort, at), at, out);
  }
}

/// Arguments end with their transition, so what comes after it reads a copy.
Typed ScxmlData::keptData(const std::string &field, const Sort &hint, Location at) {
  if (!entered)
    refuse(at, "_event.data outside transitions and <onentry>");
  TypeSlot &kept = known.variable(KeptData.str() + "." + field, at);
  TypeSlot *parameter = nullptr;
  for (const ScxmlEvent *event : document.eventsEntering(entered))
    if (event->origins == 0) {
      parameter = &known.parameter(event->name, field, at);
      known.learn(*parameter, hint);
    }
  std::vector<ast::Expr> carriers;
  for (const ScxmlEvent &event : llvm::make_second_range(document.events))
    if (hasField(event, field))
      carriers.push_back(isHandled(event, at));
  if (carriers.empty() || !kept.has(TypeSlot::Assigned))
    return {ast::number(0, at),
            {carriers.empty() ? Sort::Kind::Nothing : Sort::Kind::Unknown},
            parameter,
            TypeSlot::MayBeUndefined,
            {},
            ast::boolean(false, at)};
  Typed typed = read(kept, at);
  if (typed.traits & TypeSlot::Absences)
    refuse(at, "a field here that some of its event's senders leave out");
  typed.presence = ast::anyOf(std::move(carriers), at);
  typed.expr = ast::conditional(typed.presence, typed.expr, defaultOf(typed.sort, at));
  typed.traits |= TypeSlot::MayBeUndefined;
  typed.slot = parameter;
  return typed;
}

Typed ScxmlData::eventData(const std::string &field, const Sort &hint, Location at) {
  if (!isInTransition)
    return keptData(field, hint, at);
  if (!handled)
    throw NeedsEvent{};
  if (!handled->completed.empty()) {
    TypeSlot &left = doneField(handled->completed, field, at);
    return left.has(TypeSlot::Assigned) ? read(left, at) : undefined(at);
  }
  std::deque<TypeSlot> &fields = known.parametersOf(handled->name);
  bool isInput = handled->origins == 0;
  if (field == WholeData && llvm::any_of(fields, [](TypeSlot &f) { return f.name != WholeData; }))
    refuse(at, "the object _event.data as a value");
  if (!isInput && llvm::none_of(fields, [&](const TypeSlot &each) { return each.name == field; }))
    return undefined(at);
  TypeSlot &slot = known.parameter(handled->name, field, at);
  if (isInput) {
    known.learn(slot, hint);
    known.learn(slot, TypeSlot::AnyString);
  }
  return {draft.reference(binderOf(field), at), slot.sort, &slot,
          slot.traits & (TypeSlot::Absences | TypeSlot::AnyString), slot.strings};
}

} // namespace ambit
