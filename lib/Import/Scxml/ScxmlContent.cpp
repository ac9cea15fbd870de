#include "Import/Scxml/ScxmlContent.h"

#include "Support/Warnings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

ast::Block ScxmlContent::block(pugi::xml_node parent) {
  Location at = xml.locate(parent);
  failed = draft.freshName("failed");
  needsFailed = false;
  ast::Block out;
  sequence(childElements(parent), out);
  if (needsFailed)
    out.insert(out.begin(), {.kind = StmtKind::Declare,
                             .location = at,
                             .subject = draft.path(failed, at),
                             .operands = {ast::boolean(false, at)}});
  return out;
}

ScxmlContent::Flow ScxmlContent::sequence(Nodes elements, ast::Block &out) {
  Flow flow = Flow::Continues;
  for (pugi::xml_node node : elements) {
    Location at = xml.locate(node);
    ast::Block code;
    Flow own = attempt(code, [&](ast::Block &into) { return element(node, into); });
    if (flow == Flow::Continues)
      llvm::append_range(out, code);
    else
      out.push_back(ast::ifElse(ast::negation(draft.reference(failed, at), at), std::move(code)));
    flow = std::max(flow, own);
    if (flow == Flow::Fails)
      break;
  }
  return flow;
}

ScxmlContent::Flow ScxmlContent::attempt(ast::Block &out,
                                         llvm::function_ref<Flow(ast::Block &)> translate) {
  try {
    ast::Block code;
    Flow flow = translate(code);
    llvm::append_range(out, code);
    return flow;
  } catch (const Untranslatable &problem) {
    if (problem.reason == Untranslatable::Reason::Fails)
      return raiseError("error.execution", problem, out);
    reportUnsupported(problem);
    return Flow::Continues;
  }
}

void ScxmlContent::reportUnsupported(const Untranslatable &problem) {
  if (problem.reason == Untranslatable::Reason::Fails)
    draft.diags.report(diag::Unsupported, problem.location,
                       "{}, and Ambit cannot model an error in a condition or a script",
                       problem.what);
  else
    data.reportUnsupported(problem);
}

ScxmlContent::Flow ScxmlContent::raiseError(llvm::StringRef name, const Untranslatable &cause,
                                            ast::Block &out, const std::string &sendId) {
  Location at = cause.location;
  draft.diags.report(diag::RaisesError, at, "{}, so this raises {}", cause.what, name);
  out.push_back(signal(name.str(), ScxmlEvent::Platform, {at, sendId}));
  if (branching > 0) {
    needsFailed = true;
    out.push_back(ast::assignment(draft.reference(failed, at), ast::boolean(true, at)));
  }
  return Flow::Fails;
}

Snippet ScxmlContent::required(pugi::xml_node node, const char *attribute) {
  Snippet value = xml.attribute(node, attribute);
  if (!value)
    throw Untranslatable{value.location,
                         fmt::format("<{}> without '{}'", document.tag(node), attribute)};
  return value;
}

ScxmlContent::Flow ScxmlContent::element(pugi::xml_node node, ast::Block &out) {
  llvm::StringRef tag = document.tag(node);
  Location at = xml.locate(node);
  if (tag == "if" || tag == "foreach")
    return branchOrLoop(node, out);
  if (tag == "send")
    return send(node, out);
  if (tag == "cancel")
    return cancel(node, out);
  if (tag == "raise") {
    Message message{.location = at, .event = required(node, "event").text};
    if (isForHost(message))
      addOutput(message, out);
    else
      out.push_back(signal(message.event, ScxmlEvent::Raised, message));
  } else if (tag == "assign") {
    Script place = data.location(required(node, "location"));
    data.assign(place, data.valueIn(node).value_or(Script{Script::Kind::Name, "undefined", at}),
                out);
  } else if (tag == "script") {
    script(node, out);
  } else if (tag == "log") {
    log(node);
  } else if (localName(node) != "editorinfo") {
    customAction(node, out);
  }
  return Flow::Continues;
}

ast::Expr ScxmlContent::condition(pugi::xml_node element) {
  try {
    ast::Expr guard = data.guard(required(element, "cond"));
    data.noteIfFixed(guard);
    return guard;
  } catch (const Untranslatable &problem) {
    reportUnsupported(problem);
    return ast::boolean(false, problem.location);
  }
}

/// One that cannot be modelled may be left out, if it only changes data.
ScxmlContent::Flow ScxmlContent::branchOrLoop(pugi::xml_node node, ast::Block &out) {
  bool mayBeLeftOut = onlyComputes(node);
  llvm::SaveAndRestore exact(data.admitsOpaqueGuards, !mayBeLeftOut);
  Flow flow = Flow::Continues;
  ast::Block code;
  std::optional<Untranslatable> problem = data.attempt([&] {
    flow = document.tag(node) == "if" ? branches(node, childElements(node), code)
                                      : forEach(node, code);
  });
  if (!problem) {
    llvm::append_range(out, code);
    return flow;
  }
  if (!mayBeLeftOut)
    throw Untranslatable(*problem);
  forgetContent(node, *problem, /*isFromHost=*/false);
  return Flow::Continues;
}

/// `head` is an `<if>` or `<elseif>`, and `rest` what follows it.
ScxmlContent::Flow ScxmlContent::branches(pugi::xml_node head, Nodes rest, ast::Block &out) {
  llvm::SaveAndRestore deeper(branching, branching + 1);
  if (branching > MaxNesting)
    throw Untranslatable{xml.locate(head), fmt::format("more than {} branches", MaxNesting)};
  Nodes body = rest.take_until([&](pugi::xml_node node) {
    return document.tag(node) == "elseif" || document.tag(node) == "else";
  });
  rest = rest.drop_front(body.size());
  ast::Expr test;
  try {
    test = data.guard(required(head, "cond"));
  } catch (const Untranslatable &problem) {
    if (problem.reason == Untranslatable::Reason::Unsupported)
      throw;
    test = condition(head);
  }
  ast::Block ifTrue, ifFalse;
  Flow flow = sequence(body, ifTrue);
  if (!rest.empty())
    flow = std::max(flow, document.tag(rest.front()) == "else"
                              ? sequence(rest.drop_front(), ifFalse)
                              : branches(rest.front(), rest.drop_front(), ifFalse));
  out.push_back(ast::ifElse(std::move(test), std::move(ifTrue), std::move(ifFalse)));
  return std::min(flow, Flow::MayFail);
}

ScxmlContent::Flow ScxmlContent::forEach(pugi::xml_node node, ast::Block &out) {
  Location at = xml.locate(node);
  Snippet source = required(node, "array");
  Script items = data.parseExpression(source);
  Typed array = data.value(items);
  if (array.sort.length == 0 && data.dependsOnHost(items))
    throw Untranslatable{source.location, "a loop over the host's data"};
  if (array.sort.length == 0 && array.sort.kind != Sort::Kind::Unknown)
    throw Untranslatable{source.location, "this is no array", Untranslatable::Reason::Fails};
  std::string counter = draft.freshName("position");
  ast::Expr position = draft.reference(counter, at);
  // The loop runs over the array as it was at the start.
  Typed item{ast::indexed(draft.addLocal("items", std::move(array.expr), out), position),
             {array.sort.kind},
             nullptr,
             array.traits & TypeSlot::AnyString,
             array.strings};

  ast::Block body;
  auto bind = [&](const Snippet &name, Typed value) {
    Script place = data.location(name);
    if (place.kind != Script::Kind::Name)
      throw Untranslatable{name.location, "this is no name", Untranslatable::Reason::Fails};
    TypeSlot &variable = data.known.variable(place.text, place.location);
    data.known.learn(variable, TypeSlot::Declared | TypeSlot::Changes);
    data.store(variable, std::move(value), place.location, body);
  };
  bind(required(node, "item"), std::move(item));
  if (Snippet index = xml.attribute(node, "index"))
    bind(index, {position, {Sort::Kind::Int}});
  llvm::SaveAndRestore deeper(branching, branching + 1);
  Flow flow = sequence(childElements(node), body);
  if (flow != Flow::Continues)
    body = {ast::ifElse(ast::negation(draft.reference(failed, at), at), std::move(body))};
  out.push_back({.kind = StmtKind::For,
                 .location = at,
                 .subject = draft.path(counter, at),
                 .operands = {ast::number(0, at),
                              ast::number(static_cast<int64_t>(array.sort.length) - 1, at)},
                 .blocks = {std::move(body)}});
  return flow;
}

void ScxmlContent::script(pugi::xml_node node, ast::Block &out) {
  if (Snippet source = xml.attribute(node, "src"))
    data.warn(source.location,
              fmt::format("Ambit does not read '{}', and takes what it defines for the host's",
                          source.text));
  llvm::SaveAndRestore adopting(data.adoptsNames, true);
  llvm::SaveAndRestore declaring(data.declaresOnAssignment, true);
  try {
    data.run(data.parseStatements(xml.text(node)), out);
  } catch (const Untranslatable &problem) {
    reportUnsupported(problem);
  }
}

/// Only an error in it can change behaviour.
void ScxmlContent::log(pugi::xml_node node) {
  try {
    if (Snippet expr = xml.attribute(node, "expr"))
      data.checkNames(data.parseExpression(expr));
  } catch (const Untranslatable &problem) {
    if (problem.reason == Untranslatable::Reason::Fails)
      throw;
  }
}

void ScxmlContent::initialise(pugi::xml_node element, ast::Block &out) {
  llvm::SaveAndRestore starting(data.isStarting, true);
  TypeSlot *variable = nullptr;
  Flow flow = attempt(out, [&](ast::Block &code) {
    if (document.tag(element) == "script") {
      script(element, code);
      return Flow::Continues;
    }
    Snippet id = required(element, "id");
    variable = &data.known.variable(id.text, id.location);
    data.known.learn(*variable, TypeSlot::Declared);
    std::optional<Script> value = data.valueIn(element);
    if (value && element.attribute("ambit:sensor").as_bool()) {
      data.known.learn(*variable, TypeSlot::External);
      data.known.learn(*variable, data.value(*value).sort);
    } else if (value) {
      data.assign({Script::Kind::Name, id.text, id.location}, *value, code);
    } else {
      data.known.learn(*variable, llvm::is_contained(data.options.sensors, id.text)
                                      ? TypeSlot::External
                                      : TypeSlot::MayBeUndefined);
    }
    return Flow::Continues;
  });
  if (variable && flow == Flow::Fails)
    data.known.learn(*variable, TypeSlot::MayBeUndefined);
}

ast::Block ScxmlContent::doneData(pugi::xml_node final) {
  Location at = xml.locate(final);
  const std::string &parent = document.idOf(final.parent()).text;
  ast::Block out;
  Fields fields;
  for (pugi::xml_node element : document.children(final, "donedata"))
    attempt(out, [&](ast::Block &) { return fields = fieldsIn(element), Flow::Continues; });
  attempt(out, [&](ast::Block &code) {
    std::set<TypeSlot *> given;
    for (auto &[name, value] : fields) {
      TypeSlot &field = data.doneField(parent, name, at);
      given.insert(&field);
      data.known.learn(field, TypeSlot::Changes);
      if (value.traits & TypeSlot::Untracked)
        data.known.giveUp(field, {"this value", at});
      else
        data.store(field, std::move(value), at, code);
    }
    for (TypeSlot *field : data.known.fieldsOf(fmt::format("done({})", parent)))
      if (field->has(TypeSlot::Assigned) && !given.contains(field))
        data.store(*field, data.undefined(at), at, code);
    return Flow::Continues;
  });
  return out;
}

} // namespace ambit
