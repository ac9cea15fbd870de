// What the parts of a configuration are read with: its values, and the names of its states.
#pragma once

#include "Import/XState/Definition.h"

#include <llvm/ADT/StringMap.h>

#include <map>

namespace ambit::xstate {

using Json = llvm::json::Value;

/// The elements of `node`'s member, or the member alone, or nothing.
llvm::ArrayRef<JsonNode> listAt(const JsonNode &node, llvm::StringRef key);

/// Each method reports what it cannot read, and then gives nothing.
class Context {
public:
  Context(Diagnostics &diags, Definition &machine, const ReadOptions &options)
      : diags(diags), machine(machine), options(options) {}

  /// A string that is not empty. `what` says what it should name.
  Snippet name(const JsonNode &node, llvm::StringRef what);
  bool expectObject(const JsonNode &node, llvm::StringRef what);
  /// Warns of other keys than `known`, a list of words. One that ends in 4 or 5 is only of that
  /// version, and so tells it.
  void checkKeys(const JsonNode &object, llvm::StringRef known);
  /// Version 5 wins, since it alone would refuse the other's keys.
  void noteVersion(Version version) { machine.version = std::max(machine.version, version); }

  NodeId addNode(Node node);
  NodeId findId(llvm::StringRef id) const { return byId.lookup(id); }
  /// `#id.a.b`, or else `a.b` among the children of `scope`.
  NodeId resolve(NodeId scope, const Snippet &path);

  // Code.cpp
  Actions actions(llvm::ArrayRef<JsonNode> list);
  Guard guard(const JsonNode &node);
  /// A state value, such as `"a.b"` or `{"a": "b"}`, among the children of `scope`.
  Guard inState(NodeId scope, const JsonNode &value);

  Diagnostics &diags;
  Definition &machine;
  const ReadOptions &options;

private:
  std::optional<Action> builtInAction(const JsonNode &node, const Snippet &type);

  llvm::StringMap<NodeId> byId;
  std::map<std::pair<NodeId, std::string>, NodeId> byKey;
};

} // namespace ambit::xstate
