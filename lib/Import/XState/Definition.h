// An XState machine, with its names resolved and its shorthands undone.
#pragma once

#include "IR/Model.h"
#include "Import/ReadOptions.h"
#include "Support/JsonTree.h"

namespace ambit::xstate {

using NodeId = Id<struct NodeTag>;
inline constexpr NodeId Root(0);

/// Of matching descriptors against each other, which takes quadratic time.
inline constexpr size_t MaxComparisons = 1'000'000;

enum class Version : uint8_t { Unknown, Four, Five };

/// The default is true.
struct Guard {
  enum class Kind : uint8_t { All, Any, Not, Named, In };
  Kind kind = Kind::All;
  Snippet name;
  NodeId state;
  std::vector<Guard> operands;
};

struct Action {
  /// Send queues an event for the machine itself, after those that it has raised.
  enum class Kind : uint8_t { Output, Raise, Send, Cancel };
  Kind kind = Kind::Output;
  Snippet name;
  int64_t delay = 0;
  /// By which a Send is cancelled.
  std::string id;
};
using Actions = std::vector<Action>;

/// A transition further in, which takes the events of its descriptor while its guard holds.
struct Rival {
  std::string descriptor;
  Guard guard;
};

/// A transition. The first of a state's that is enabled fires.
struct Handler {
  enum class Cause : uint8_t { Event, Done, After, Always, Entry };
  Cause cause = Cause::Event;
  /// For Event and Done: an event's name, `PREFIX.*` or `*`.
  Snippet descriptor;
  NodeId completed;
  int64_t delay = 0;
  Location location;
  Guard guard;
  std::vector<NodeId> targets;
  Actions actions;
  /// Whether it leaves its source even for a target inside. `normalise` settles it, if the file
  /// leaves it to the version.
  std::optional<bool> reenters;
  /// Set by `normalise`, where it does not leave its source.
  bool isLocal = false;
  /// Set by `normalise`: those that a statechart's priorities would let it fire beside.
  std::vector<Rival> rivals;

  bool isWildcard() const { return descriptor.text == "*" || descriptor.text.ends_with(".*"); }
};

struct Node {
  Snippet key;
  std::string id;
  StateKind kind = StateKind::Normal;
  NodeId parent;
  std::vector<NodeId> children;
  /// Of a history, its default.
  std::vector<NodeId> initial;
  Actions initialActions, entry, exit;
  std::vector<Handler> handlers;
  /// Set by `normalise`: the node becomes a plain state with its actions and transitions, around
  /// one of its own kind with its children.
  bool hasShell = false;
};

struct Definition {
  Node &operator[](NodeId id) { return nodes[id]; }
  const Node &operator[](NodeId id) const { return nodes[id]; }

  /// Whether `inner` is `outer` or lies inside it.
  bool contains(NodeId outer, NodeId inner) const;
  /// Its children, without histories.
  std::vector<NodeId> substates(NodeId id) const;
  /// Whether it can reach a final state, in each of its regions.
  bool canComplete(NodeId id) const;

  /// Each node is followed by those inside it.
  IdVector<NodeId, Node> nodes;
  /// What the file's keys tell.
  Version version = Version::Unknown;
  /// Where `--start` says that it starts.
  NodeId start;
};

/// `name` is for a machine without an id. The result is valid only if no error is reported.
Definition readConfig(Diagnostics &diags, const JsonNode &config, const std::string &name,
                      const ReadOptions &options);

/// Rewrites what XState does otherwise than SCXML, whose steps a statechart takes.
void normalise(Diagnostics &diags, Definition &machine);

Model lower(Diagnostics &diags, const Definition &machine);

inline std::string doneEvent(const Node &node) { return "done.state." + node.id; }

/// Whether a transition with this descriptor takes the event.
bool matches(llvm::StringRef descriptor, llvm::StringRef event);

} // namespace ambit::xstate
