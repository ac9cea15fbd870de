#include "Import/XState/Context.h"

#include "Support/Warnings.h"

namespace ambit::xstate {
namespace {

/// Splits at each dot that has no backslash before it.
std::vector<std::string> keysOf(llvm::StringRef path) {
  std::vector<std::string> keys(1);
  for (size_t at = 0; at < path.size(); ++at)
    if (path[at] == '.')
      keys.emplace_back();
    else
      keys.back() += path[path[at] == '\\' && at + 1 < path.size() ? ++at : at];
  return keys;
}

} // namespace

llvm::ArrayRef<JsonNode> listAt(const JsonNode &node, llvm::StringRef key) {
  const JsonNode *member = node.find(key);
  return member ? member->asList() : llvm::ArrayRef<JsonNode>();
}

Snippet Context::name(const JsonNode &node, llvm::StringRef what) {
  Snippet result{node.value->getAsString().value_or("").str(), node.location};
  if (!result)
    diags.report(diag::Syntax, node.location, "expected the name of {}", what);
  return result;
}

bool Context::expectObject(const JsonNode &node, llvm::StringRef what) {
  if (!node.is(Json::Object))
    diags.report(diag::Syntax, node.location, "expected an object for {}", what);
  return node.is(Json::Object);
}

void Context::checkKeys(const JsonNode &object, llvm::StringRef known) {
  llvm::SmallVector<llvm::StringRef, 40> words;
  known.split(words, ' ');
  for (const JsonNode &member : object.children) {
    const auto *word = llvm::find_if(
        words, [&](llvm::StringRef each) { return each.rtrim("45") == member.key.text; });
    if (word == words.end())
      diags.report(diag::Assumed, member.key.location,
                   "'{}' is no key that Ambit knows here, so it has no effect", member.key.text);
    else if (llvm::isDigit(word->back()))
      noteVersion(word->back() == '4' ? Version::Four : Version::Five);
  }
}

NodeId Context::addNode(Node node) {
  NodeId id = machine.nodes.add(std::move(node));
  const Node &added = machine[id];
  // As in XState, the last state with an id has it.
  byId[added.id] = id;
  byKey[{added.parent, added.key.text}] = id;
  if (added.parent)
    machine[added.parent].children.push_back(id);
  return id;
}

NodeId Context::resolve(NodeId scope, const Snippet &path) {
  llvm::StringRef text = path.text;
  bool hasId = text.consume_front("#");
  if (NodeId whole = hasId ? findId(text) : NodeId())
    return whole;
  std::vector<std::string> keys = keysOf(text);
  if (hasId)
    scope = findId(keys.front());
  if (!scope) {
    diags.report(diag::UnknownName, path.location, "no state has the id '{}'", keys.front());
    return {};
  }
  for (const std::string &key : llvm::drop_begin(keys, hasId)) {
    if (key.empty())
      break;
    auto child = byKey.find({scope, key});
    if (child == byKey.end()) {
      std::vector<std::string> known;
      for (NodeId other : machine[scope].children)
        known.push_back(machine[other].key.text);
      diags
          .report(diag::UnknownName, path.location, "'{}' has no state '{}'",
                  machine[scope].key.text, key)
          .suggest(key, known);
      return {};
    }
    scope = child->second;
  }
  return scope;
}

} // namespace ambit::xstate
