#include "Import/Scxml/ScxmlData.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral SystemVariables[] = {"_event", "_sessionid", "_name", "_ioprocessors",
                                                   "_x"};

constexpr llvm::StringLiteral KeptData = "last event";

std::string binderOf(const std::string &field) {
  return field == WholeData ? "_event.data" : "_event.data." + field;
}

bool readsEventField(const Script &node) {
  return node.dottedName().starts_with("_event.data.") || llvm::any_of(node.parts, readsEventField);
}

/// In `_event.data && _event.data.x`, the first clause only protects the second.
void dropDataChecks(Script &node) {
  if (node.dottedName() == "_event.data")
    node = {Script::Kind::Bool, "true", node.location, {}, 1};
  else if (node.kind != Script::Kind::Text && llvm::is_contained({"&&", "||", "!"}, node.text))
    llvm::for_each(node.parts, dropDataChecks);
}

bool isJsonValue(const Script &node) {
  using enum Script::Kind;
  return llvm::is_contained({Number, Bool, Text, Array, Object, Unread}, node.kind) ||
         (node.kind == Unary && node.parts[0].kind == Number);
}

Script unreadValue(const Snippet &source, std::string problem) {
  return {.kind = Script::Kind::Unread,
          .text = source.text,
          .location = source.location,
          .problem = std::move(problem)};
}

} // namespace

ScxmlData::ScxmlData(Draft &draft, Inference &known, ScxmlDocument &document,
                     const ReadOptions &options)
    : HostedTranslator(draft, known, options), document(document) {
  // Only ECMAScript says that a name which is not declared is an error.
  Snippet language = document.xml.attribute(document.xml.root(), "datamodel");
  adoptsNames = language && language.text != "ecmascript";
}

ast::Expr ScxmlData::guard(const Snippet &source) {
  llvm::SaveAndRestore adopting(adoptsNames, true);
  Script script = parseExpression(source);
  if (readsEventField(script))
    dropDataChecks(script);
  return decision(script);
}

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
    return unreadValue(source, "what another file holds");
  if (Snippet expr = xml.attribute(element, "expr"))
    return parseExpression(expr);
  if (!childElements(element).empty())
    return unreadValue({"XML", xml.locate(element)}, "XML as a value");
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
  if (place.kind == Script::Kind::Unread)
    refuse(place.location, place.problem);
  if (place.kind != Script::Kind::Name && place.kind != Script::Kind::Member &&
      place.kind != Script::Kind::Index)
    throw Untranslatable{source.location, "this is no location", Untranslatable::Reason::Fails};
  return place;
}

void ScxmlData::checkNames(const Script &node) {
  if (node.kind == Script::Kind::Name && node.text != "this" && isHostName(node.text))
    variableNamed(node.text, node.location);
  if (node.kind != Script::Kind::Unread &&
      (node.kind != Script::Kind::Unary || node.text != "typeof"))
    for (const Script &part : llvm::drop_begin(node.parts, node.kind == Script::Kind::Call))
      checkNames(part);
}

bool ScxmlData::defines(const std::string &root) const {
  return root == "In" || llvm::is_contained(SystemVariables, root) ||
         known.findWith(root, TypeSlot::Declared);
}

bool ScxmlData::comesFromHost(const std::string &name) const {
  if (rootOf(name) != "_event")
    return rootOf(name) == "_x" || HostedTranslator::comesFromHost(name);
  auto carriesHostsData = [&](const ScxmlEvent *event) {
    return event->origins == 0 ||
           llvm::any_of(known.parametersOf(event->name),
                        [](const TypeSlot &field) { return field.has(TypeSlot::FromHost); });
  };
  if (!triggers.empty())
    return llvm::any_of(triggers, carriesHostsData);
  if (entered)
    return llvm::any_of(document.eventsEntering(entered), carriesHostsData);
  return llvm::any_of(document.events, [&](auto &each) { return carriesHostsData(&each.second); });
}

/// An output cannot share its name with an internal event.
std::string ScxmlData::outputName(const std::string &wanted) const {
  auto same = document.events.find(wanted);
  return same != document.events.end() && same->second.origins != 0 ? "out." + wanted : wanted;
}

/// Some processors let `<assign>` make a variable. Any other name that is not declared is the
/// host's.
void ScxmlData::adopt(TypeSlot &whole, Location at) {
  if (!adoptsNames && !whole.has(TypeSlot::External) && !isNamedSensor(whole.name))
    throw Untranslatable{at, fmt::format("'{}' is not declared", whole.name),
                         Untranslatable::Reason::Fails};
  known.learn(whole, whole.has(TypeSlot::Assigned) && !isNamedSensor(whole.name)
                         ? TypeSlot::Declared | TypeSlot::Implied | TypeSlot::MayBeUndefined
                         : TypeSlot::External);
}

TypeSlot &ScxmlData::variableNamed(const std::string &name, Location at) {
  std::string root = rootOf(name);
  if (isStandardGlobal(root) || llvm::is_contained(SystemVariables, root) ||
      functions.contains(root))
    refuse(at, fmt::format("'{}'", name));
  TypeSlot &whole = known.variable(root, at);
  if (!known.isSurvey() && !whole.has(TypeSlot::Declared))
    adopt(whole, at);
  if (whole.has(TypeSlot::Implied))
    warn(whole.location,
         fmt::format("no <data> declares '{}'; Ambit takes it for a variable", root));
  TypeSlot &variable = known.variable(name, at);
  if (whole.has(TypeSlot::External) || isNamedSensor(name))
    known.learn(variable, TypeSlot::External);
  if (!known.isSurvey() && !variable.has(TypeSlot::Assigned | TypeSlot::External))
    known.learn(variable, TypeSlot::MayBeUndefined);
  return variable;
}

/// What a name of the host's stands for is a sensor only where some guard depends on it.
std::optional<Typed> ScxmlData::undeclared(const Script &node) {
  bool isTypeOf = node.kind == Script::Kind::Unary && node.text == "typeof";
  std::string name = (isTypeOf ? node.parts[0] : node).dottedName();
  if (!isHostName(name) || isNamedSensor(name))
    return std::nullopt;
  if (isTypeOf)
    return known.findWith(name, TypeSlot::External)
               ? std::nullopt
               : std::optional(literal("undefined", node.location));
  if (const TypeSlot &variable = variableNamed(name, node.location);
      variable.has(TypeSlot::External) && !variable.has(TypeSlot::Decisive) && !isDeciding)
    refuse(node.location, fmt::format("the host's '{}'", name));
  return std::nullopt;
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
  if (std::optional<Typed> own =
          node.kind == Script::Kind::Binary ? nameTest(node) : undeclared(node))
    return own;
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
    return HostedTranslator::special(node, hint);
  if (name == "data" || name.consume_front("data."))
    return eventData(name.str(), hint, at);
  return eventProperty(name, at);
}

Typed ScxmlData::stateTest(const Script &call) {
  const Script &id = call.parts.back();
  // Some data models take the id without quotes.
  bool isBareId =
      id.kind == Script::Kind::Name && isHostName(id.text) && document.findState(id.text);
  if (call.parts.size() != 2 || (id.kind != Script::Kind::Text && !isBareId))
    refuse(call.location, "In() of anything but an id");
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
        if (name == "invokeid" ? document.invokes() : name != "sendid" || event.sendIds.size() > 1)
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
      if (auto problem = attempt([&] { store(*kept, eventData(field, kept->sort, at), at, out); }))
        known.giveUp(*kept, {problem->what, problem->location});
  }
}

/// Arguments end with their transition, so what comes after it reads a copy.
Typed ScxmlData::keptData(const std::string &field, const Sort &hint, Location at) {
  if (!entered)
    refuse(at, "_event.data outside transitions and <onentry>");
  TypeSlot &kept = known.variable(KeptData.str() + "." + field, at);
  checkTracked(kept, at);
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
  if (triggers.empty())
    return keptData(field, hint, at);
  if (!handled)
    throw NeedsEvent{};
  if (!handled->completed.empty()) {
    TypeSlot &left = doneField(handled->completed, field, at);
    checkTracked(left, at);
    return left.has(TypeSlot::Assigned) ? read(left, at) : undefined(at);
  }
  std::deque<TypeSlot> &fields = known.parametersOf(handled->name);
  bool isInput = handled->origins == 0;
  if (field == WholeData && llvm::any_of(fields, [](TypeSlot &f) { return f.name != WholeData; }))
    refuse(at, "the object _event.data as a value");
  if (!isInput && llvm::none_of(fields, [&](const TypeSlot &each) { return each.name == field; }))
    return undefined(at);
  TypeSlot &slot = known.parameter(handled->name, field, at);
  if (slot.has(TypeSlot::Untracked))
    refuse(at, fmt::format("the value of '{}'", binderOf(field)));
  if (isInput) {
    known.learn(slot, hint);
    known.learn(slot, TypeSlot::AnyString);
  }
  return {draft.reference(binderOf(field), at), slot.sort, &slot,
          slot.traits & (TypeSlot::Absences | TypeSlot::AnyString), slot.strings};
}

} // namespace ambit
