// <send> and <cancel>.
#include "Import/Scxml/ScxmlContent.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

std::string dueEvent(const std::string &output) { return output + " is due"; }

ast::Expr interval(llvm::StringRef text, Location at) {
  std::optional<int64_t> length = parseDuration(text);
  if (!length)
    throw Untranslatable{at, fmt::format("the delay '{}', which is no whole number of ms", text)};
  return ast::number(*length, at);
}

} // namespace

const std::set<std::string> &ScxmlContent::stringsOf(const Typed &typed, Location at) {
  if (typed.sort.kind != Sort::Kind::Unknown && !typed.sort.is(Sort::Kind::String))
    throw Untranslatable{at, "this is no string", Untranslatable::Reason::Fails};
  if (typed.traits & TypeSlot::AnyString || typed.strings.size() > TypeSlot::MaxStrings)
    throw Untranslatable{at, "a name that comes from outside, or has so many values"};
  return typed.strings;
}

ScxmlContent::Flow
ScxmlContent::withAttribute(pugi::xml_node node, const std::string &name, ast::Block &out,
                            llvm::function_ref<Flow(const std::string &, ast::Block &)> use) {
  Snippet source = xml.attribute(node, (name + "expr").c_str());
  if (!source)
    return use(xml.attribute(node, name.c_str()).text, out);
  Typed typed = data.value(data.parseExpression(source));
  const std::set<std::string> &values = stringsOf(typed, source.location);
  if (values.size() == 1)
    return use(*values.begin(), out);
  llvm::SaveAndRestore deeper(branching, branching + 1);
  Flow flow = Flow::Continues;
  ast::Block chain;
  for (const std::string &value : llvm::reverse(values)) {
    ast::Block branch;
    flow = std::max(flow, attempt(branch, [&](ast::Block &code) { return use(value, code); }));
    chain = {
        ast::ifElse(ast::binary(Operator::Equal, typed.expr, draft.text(value, source.location)),
                    std::move(branch), std::move(chain))};
  }
  llvm::append_range(out, chain);
  return std::min(flow, Flow::MayFail);
}

ast::Expr ScxmlContent::delayOf(pugi::xml_node node) {
  if (Snippet fixed = xml.attribute(node, "delay"))
    return interval(fixed.text, fixed.location);
  Snippet source = xml.attribute(node, "delayexpr");
  if (!source)
    return {};
  Location at = source.location;
  Script script = data.parseExpression(source);
  // `n + 'ms'`
  if (script.kind == Script::Kind::Binary && script.text == "+" &&
      script.parts[1].kind == Script::Kind::Text && script.parts[0].kind != Script::Kind::Text) {
    ast::Expr count = data.integer(script.parts[0]);
    ast::Expr unit = interval("1" + script.parts[1].text, at);
    return unit.value == 1 ? count : ast::binary(Operator::Multiply, count, unit);
  }
  Typed typed = data.value(script);
  if (typed.sort.is(Sort::Kind::Int))
    return typed.expr;
  ast::Expr delay;
  for (const std::string &text : stringsOf(typed, at))
    delay = !delay
                ? interval(text, at)
                : ast::conditional(ast::binary(Operator::Equal, typed.expr, draft.text(text, at)),
                                   interval(text, at), delay);
  return delay;
}

ScxmlContent::Fields ScxmlContent::fieldsIn(pugi::xml_node node) {
  Fields fields;
  auto add = [&](const std::string &name, const Script &value) {
    fields.emplace_back(name, data.value(value));
  };
  for (const Snippet &name : wordsOf(xml.attribute(node, "namelist")))
    add(name.text, data.location(name));
  for (pugi::xml_node param : document.children(node, "param")) {
    Snippet place = xml.attribute(param, "location");
    add(required(param, "name").text,
        place ? data.location(place) : data.parseExpression(required(param, "expr")));
  }
  for (pugi::xml_node content : document.children(node, "content")) {
    std::optional<Script> value = data.valueIn(content);
    if (value && value->kind != Script::Kind::Object)
      add(WholeData.str(), *value);
    else if (value)
      for (const Script &field : value->parts)
        add(field.text, field.parts[0]);
  }
  return fields;
}

ScxmlContent::Flow ScxmlContent::send(pugi::xml_node node, ast::Block &out) {
  Location at = xml.locate(node);
  Message message{at, xml.attribute(node, "id").text};
  message.delay = delayOf(node);
  message.fields = fieldsIn(node);
  if (Snippet place = xml.attribute(node, "idlocation")) {
    message.id = document.idOfSend(node);
    data.assign(data.location(place), {Script::Kind::Text, message.id, place.location}, out);
  }
  return withAttribute(node, "type", out, [&](const std::string &type, ast::Block &typed) {
    message.type = type;
    return withAttribute(node, "target", typed, [&](const std::string &target, ast::Block &aimed) {
      message.target = target;
      return withAttribute(node, "event", aimed, [&](const std::string &event, ast::Block &named) {
        message.event = event;
        return deliver(message, named);
      });
    });
  });
}

ScxmlContent::Flow ScxmlContent::deliver(const Message &message, ast::Block &out) {
  Location at = message.location;
  auto fail = [&](llvm::StringRef error, const std::string &why) {
    return raiseError(error, {at, why}, out, message.id);
  };
  llvm::StringRef type = message.type, target = message.target;
  bool isScxml = type.empty() || type == "scxml" || type == ScxmlProcessor;
  if (!isScxml && !llvm::isAlpha(type.front()))
    return fail("error.execution", fmt::format("'{}' is no event processor", type));
  if (isScxml && !target.empty() && !target.starts_with("#") && !target.contains(':'))
    return fail("error.execution", fmt::format("'{}' is no target", target));
  if (isScxml && target.starts_with("#_scxml_") && target != OwnSession)
    return fail("error.communication", fmt::format("there is no session '{}'", target));
  if (type.ends_with("#BasicHTTPEventProcessor") && target.empty())
    return fail("error.communication", "an HTTP request needs a target");
  if (message.event.empty())
    throw Untranslatable{at, "<send> without an event"};

  if (isScxml && target == "#_internal") {
    if (message.delay)
      throw Untranslatable{at, "a delay on the way to #_internal"};
    out.push_back(signal(message.event, ScxmlEvent::Raised, message));
    return Flow::Continues;
  }
  ast::Stmt stmt;
  bool isOwn = isScxml && (target.empty() || target == OwnSession);
  if (isOwn) {
    stmt = signal(message.event, ScxmlEvent::Sent, message);
  } else {
    // An output cannot share its name with an internal event.
    auto same = document.events.find(message.event);
    std::string name = message.event;
    if (same != document.events.end() && same->second.origins != 0)
      name = "out." + name;
    outputs.try_emplace(name, Output{at}).first->second.isDelayed |= bool(message.delay);
    stmt = draft.emit(message.delay ? dueEvent(name) : name, at, argumentsOf("!" + name, message));
  }
  if (isOwn || message.delay) {
    stmt.kind = StmtKind::Send;
    stmt.delay = message.delay;
    if (message.delay && !message.id.empty())
      stmt.tag = draft.name(message.id, at);
  }
  out.push_back(std::move(stmt));
  return Flow::Continues;
}

ast::Stmt ScxmlContent::signal(const std::string &event, ScxmlEvent::Origin origin,
                               const Message &message) {
  if (auto same = document.events.find(event);
      same != document.events.end() && !same->second.completed.empty())
    throw Untranslatable{message.location, "a done event that the document itself raises"};
  if (document.addProduced(event, origin, message.location, message.id))
    data.known.askForAnotherRound();
  return draft.emit(event, message.location, argumentsOf(event, message));
}

/// An event has every field that any of its senders gives.
std::vector<ast::Expr> ScxmlContent::argumentsOf(const std::string &event, const Message &message) {
  Location at = message.location;
  for (const auto &[name, value] : message.fields)
    data.known.parameter(event, name, at);
  std::vector<ast::Expr> arguments;
  for (TypeSlot &field : data.known.parametersOf(event)) {
    auto given =
        llvm::find_if(message.fields, [&](auto &each) { return each.first == field.name; });
    arguments.push_back(
        data.pass(field, given == message.fields.end() ? data.undefined(at) : given->second, at));
  }
  return arguments;
}

ScxmlContent::Flow ScxmlContent::cancel(pugi::xml_node node, ast::Block &out) {
  Location at = xml.locate(node);
  return withAttribute(node, "sendid", out, [&](const std::string &id, ast::Block &code) {
    if (!id.empty())
      code.push_back({.kind = StmtKind::Cancel, .location = at, .tag = draft.name(id, at)});
    return Flow::Continues;
  });
}

void ScxmlContent::addOutputs() {
  for (const auto &[name, output] : outputs) {
    Location at = output.location;
    data.declareEvent(Draft::Kind::Output, name, at, "!" + name);
    if (!output.isDelayed)
      continue;
    data.declareEvent(Draft::Kind::Event, dueEvent(name), at, "!" + name);
    std::vector<std::string> binders;
    for (const TypeSlot &field : data.known.parametersOf("!" + name))
      binders.push_back(field.name);
    ast::Expr due = draft.pattern(dueEvent(name), at, binders);
    draft.model.root.transitions.push_back(
        {.location = at, .trigger = {{due}}, .action = {draft.emit(name, at, due.operands)}});
  }
}

} // namespace ambit
