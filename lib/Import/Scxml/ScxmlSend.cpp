// <send> and <cancel>.
#include "Import/Scxml/ScxmlContent.h"
#include "Support/Warnings.h"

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
  Script script = data.parseExpression(source);
  Typed typed;
  std::optional<Untranslatable> problem = data.attempt([&] {
    typed = data.value(script);
    stringsOf(typed, source.location);
  });
  if (problem && name == "target" && data.dependsOnHost(script))
    return use("#_parent", out);
  if (problem)
    throw Untranslatable(*problem);
  const std::set<std::string> &values = typed.strings;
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
  llvm::SaveAndRestore deciding(data.isDeciding, true);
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

ScxmlContent::Fields ScxmlContent::parametersIn(pugi::xml_node node) {
  Fields fields;
  for (const Snippet &name : wordsOf(xml.attribute(node, "namelist")))
    fields.emplace_back(name.text, data.valueIfTracked(data.location(name)));
  for (pugi::xml_node param : document.children(node, "param")) {
    Snippet place = xml.attribute(param, "location");
    Script value = place ? data.location(place) : data.parseExpression(required(param, "expr"));
    fields.emplace_back(required(param, "name").text, data.valueIfTracked(value));
  }
  return fields;
}

ScxmlContent::Fields ScxmlContent::fieldsIn(pugi::xml_node node) {
  Fields fields = parametersIn(node);
  auto add = [&](const std::string &name, const Script &value) {
    fields.emplace_back(name, data.valueIfTracked(value));
  };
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
  if (message.event.empty() && !isScxml) {
    Message named = message;
    named.event = target.empty() ? type : target;
    addOutput(named, out);
    return Flow::Continues;
  }
  if (message.event.empty())
    throw Untranslatable{at, "<send> without an event"};

  bool isInternal = target == "#_internal";
  if (!isScxml || !(isInternal || target.empty() || target == OwnSession) || isForHost(message)) {
    addOutput(message, out);
  } else if (isInternal) {
    if (message.delay)
      throw Untranslatable{at, "a delay on the way to #_internal"};
    out.push_back(signal(message.event, ScxmlEvent::Raised, message));
  } else {
    if (target.empty() && !document.isAwaited(message.event))
      unawaited.try_emplace(message.event, at);
    out.push_back(queued(signal(message.event, ScxmlEvent::Sent, message), message));
  }
  return Flow::Continues;
}

bool ScxmlContent::isForHost(const Message &message) {
  if (llvm::is_contained(data.options.outputs, message.event))
    return true;
  if (!document.isOnlyResent(message.event))
    return false;
  data.warn(
      message.location,
      fmt::format("'{0}' is sent only in answer to itself, so Ambit takes it for an input and "
                  "an output, as --outputs {0} does",
                  message.event));
  return true;
}

void ScxmlContent::warnOfUnawaited() {
  if (unawaited.empty())
    return;
  const auto &[first, at] = *unawaited.begin();
  draft.diags.report(diag::Assumed, at,
                     "the machine sends '{}'{} to itself, in vain; if that is meant for the host, "
                     "give --outputs {}",
                     first, unawaited.size() > 1 ? " and more" : "",
                     llvm::join(llvm::make_first_range(unawaited), ","));
}

void ScxmlContent::addOutput(const Message &message, ast::Block &out) {
  Location at = message.location;
  std::string name = data.addOutput(message.event, at, /*isAssumed=*/false);
  std::vector<ast::Expr> arguments =
      data.argumentsOf("!" + name, message.fields, at, /*isOutput=*/!message.delay);
  if (!message.delay)
    return out.push_back(draft.emit(name, at, std::move(arguments)));
  delayedOutputs.try_emplace(name, at);
  out.push_back(queued(draft.emit(dueEvent(name), at, std::move(arguments)), message));
}

ast::Stmt ScxmlContent::queued(ast::Stmt stmt, const Message &message) {
  stmt.kind = StmtKind::Send;
  stmt.delay = message.delay;
  if (message.delay && !message.id.empty())
    stmt.tag = draft.name(message.id, message.location);
  return stmt;
}

ast::Stmt ScxmlContent::signal(const std::string &event, ScxmlEvent::Origin origin,
                               const Message &message) {
  if (auto same = document.events.find(event);
      same != document.events.end() && !same->second.completed.empty())
    throw Untranslatable{message.location, "a done event that the document itself raises"};
  if (document.addProduced(event, origin, message.location, message.id))
    data.known.askForAnotherRound();
  return draft.emit(event, message.location,
                    data.argumentsOf(event, message.fields, message.location, /*isOutput=*/false));
}

ScxmlContent::Flow ScxmlContent::cancel(pugi::xml_node node, ast::Block &out) {
  Location at = xml.locate(node);
  return withAttribute(node, "sendid", out, [&](const std::string &id, ast::Block &code) {
    if (!id.empty())
      code.push_back({.kind = StmtKind::Cancel, .location = at, .tag = draft.name(id, at)});
    return Flow::Continues;
  });
}

void ScxmlContent::addDelayedOutputs() {
  for (const auto &[name, at] : delayedOutputs) {
    data.declareEvent(Draft::Kind::Event, dueEvent(name), at, "!" + name);
    std::vector<std::string> binders;
    std::vector<ast::Expr> arguments;
    for (const TypeSlot &field : data.known.parametersOf("!" + name)) {
      binders.push_back(field.name);
      arguments.push_back(field.has(TypeSlot::Untracked) ? draft.builtInType("any", at)
                                                         : draft.reference(field.name, at));
    }
    draft.model.root.transitions.push_back(
        {.location = at,
         .trigger = {{draft.pattern(dueEvent(name), at, binders)}},
         .action = {draft.emit(name, at, arguments)}});
  }
}

} // namespace ambit
