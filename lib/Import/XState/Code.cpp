// Guards and actions. The host implements those with names of their own.
#include "Import/XState/Context.h"
#include "Support/Warnings.h"

#include <llvm/Support/FormatVariadic.h>

namespace ambit::xstate {
namespace {

/// Version 4 puts parameters beside the type, and version 5 in `params`.
const JsonNode *parameter(const JsonNode &node, llvm::StringRef key) {
  const JsonNode *params = node.find("params");
  const JsonNode *own = node.find(key);
  return own || !params ? own : params->find(key);
}

/// `"name"` is short for `{"type": "name"}`.
const JsonNode &typeOf(const JsonNode &node) {
  const JsonNode *type = node.find("type");
  return type ? *type : node;
}

/// One guard may differ by its parameters, so they are part of a sensor's name.
std::string parametersText(const JsonNode &guard) {
  std::vector<std::string> parts;
  for (const JsonNode &member : guard.children)
    if (member.key.text == "params" && member.is(Json::Object))
      for (const JsonNode &each : member.children)
        parts.push_back(llvm::formatv("{0}: {1}", each.key.text, *each.value));
    else if (member.key.text != "type")
      parts.push_back(llvm::formatv("{0}: {1}", member.key.text, *member.value));
  llvm::sort(parts);
  return parts.empty() ? "" : fmt::format("({})", llvm::join(parts, ", "));
}

llvm::ArrayRef<JsonNode> operandsOf(const JsonNode &guard) {
  for (llvm::StringRef key : {"guards", "guard", "children"})
    if (const JsonNode *operands = parameter(guard, key))
      return operands->asList();
  return {};
}

} // namespace

Actions Context::actions(llvm::ArrayRef<JsonNode> list) {
  Actions result;
  for (const JsonNode &node : list) {
    if (node.is(Json::Null)) {
      diags.report(diag::Assumed, node.location,
                   "an action here was a function, which JSON cannot hold; it is left out");
      continue;
    }
    Snippet type = name(typeOf(node), "an action");
    if (!type.view().starts_with("xstate."))
      result.push_back({Action::Kind::Output, type});
    else if (std::optional<Action> action = builtInAction(node, type))
      result.push_back(*action);
  }
  return result;
}

std::optional<Action> Context::builtInAction(const JsonNode &node, const Snippet &type) {
  llvm::StringRef verb = type.view().split('.').second;
  // No guard reads the context, as far as the file shows.
  if (verb == "assign" || verb == "log")
    return std::nullopt;
  auto textAt = [&](llvm::StringRef key) {
    const JsonNode *value = parameter(node, key);
    return value ? typeOf(*value).value->getAsString().value_or("").str() : "";
  };
  if (std::string id = textAt("sendId"); verb == "cancel" && !id.empty())
    return Action{Action::Kind::Cancel, type, 0, id};

  Action action{Action::Kind::Output, {textAt("event"), type.location}};
  bool isOwn = (verb == "raise" || verb == "send") && !parameter(node, "to") &&
               !llvm::is_contained(options.outputs, action.name.text);
  const JsonNode *delay = parameter(node, "delay");
  std::optional<int64_t> length = delay ? delay->value->getAsInteger() : 0;
  if (!action.name || !length || (delay && !isOwn) ||
      !llvm::is_contained({"raise", "send", "sendTo", "sendParent", "emit"}, verb)) {
    diags.report(diag::Assumed, type.location,
                 "Ambit cannot model what this '{}' does, so it is left out", type.text);
    return std::nullopt;
  }
  if (isOwn)
    action = {verb == "raise" && !delay ? Action::Kind::Raise : Action::Kind::Send, action.name,
              *length, textAt("id")};
  return action;
}

Guard Context::guard(const JsonNode &node) {
  Snippet type = name(typeOf(node), "a guard");
  llvm::StringRef verb = type.text;
  verb.consume_front("xstate.");
  if (const JsonNode *own = node.find("name"); own && verb == "guard")
    return {Guard::Kind::Named, name(*own, "a guard")};
  if (verb == "stateIn")
    for (llvm::StringRef key : {"stateValue", "stateId", "state"})
      if (const JsonNode *value = parameter(node, key))
        return inState(Root, *value);
  llvm::ArrayRef<JsonNode> operands = operandsOf(node);
  if (operands.empty() || !llvm::is_contained({"and", "or", "not"}, verb))
    return {Guard::Kind::Named, {type.text + parametersText(node), type.location}};
  Guard result{verb == "and"  ? Guard::Kind::All
               : verb == "or" ? Guard::Kind::Any
                              : Guard::Kind::Not,
               type};
  for (const JsonNode &operand : operands)
    result.operands.push_back(guard(operand));
  return result;
}

Guard Context::inState(NodeId scope, const JsonNode &value) {
  if (!value.is(Json::Object))
    return {Guard::Kind::In, {"", value.location}, resolve(scope, name(value, "a state"))};
  Guard all{Guard::Kind::All, {"", value.location}};
  all.operands.push_back({Guard::Kind::In, all.name, scope});
  for (const JsonNode &member : value.children)
    if (NodeId child = resolve(scope, member.key))
      all.operands.push_back(inState(child, member));
  return all;
}

} // namespace ambit::xstate
