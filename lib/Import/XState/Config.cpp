// The states and transitions of a machine's configuration.
#include "IR/Names.h"
#include "Import/Draft.h"
#include "Import/Script/Script.h"
#include "Import/Start.h"
#include "Import/XState/Context.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringSwitch.h>

namespace ambit::xstate {
namespace {

// Each list ends with the keys that only describe, hold data, or repeat what others say.
constexpr llvm::StringLiteral StateKeys =
    "id type initial states history target on always after onDone invoke entry exit onEntry4 "
    "onExit4 activities4 parallel4 description meta tags context data4 output5 schema4 schemas "
    "types5 tsTypes4 predictableActionArguments4 preserveActionOrder4 strict4 version key order "
    "transitions $schema";
constexpr llvm::StringLiteral TransitionKeys =
    "target actions guard5 cond4 in4 reenter5 internal4 event delay description meta id source "
    "eventType";
constexpr llvm::StringLiteral InvokeKeys =
    "src id onDone onError onSnapshot5 input5 systemId5 data4 type description meta";

/// The events of an actor have version 4's names, so that a suite outlasts a migration.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> RenamedPrefixes[] = {
    {"xstate.done.actor.", "done.invoke."},
    {"xstate.error.actor.", "error.platform."},
    {"xstate.done.state.", "done.state."}};

class ConfigReader {
public:
  ConfigReader(Diagnostics &diags, const ReadOptions &options)
      : diags(diags), context(diags, machine, options) {}

  Definition read(const JsonNode &config, const std::string &name) {
    const JsonNode *id = config.find("id") ? config.find("id") : config.find("key");
    addState(config, id ? context.name(*id, "the machine") : Snippet{name, config.location}, {});
    if (diags.hasErrors())
      return {};
    for (NodeId state : machine.nodes.ids())
      if (!diags.saturated())
        readBehaviour(state, *configs[state]);
    if (!diags.hasErrors())
      chooseStart(context.options.start);
    return std::move(machine);
  }

private:
  void addState(const JsonNode &config, const Snippet &key, NodeId parent) {
    if (!context.expectObject(config, parent ? "a state" : "the machine"))
      return;
    context.checkKeys(config, StateKeys);
    Node node{key, parent ? machine[parent].id + "." + key.text : key.text, kindOf(config), parent};
    if (const JsonNode *id = config.find("id"))
      node.id = context.name(*id, "a state").text;
    if (!key)
      diags.report(diag::Syntax, key.location, "a state needs a name");
    NodeId id = context.addNode(std::move(node));
    configs.add(&config);
    if (const JsonNode *states = config.find("states");
        states && context.expectObject(*states, "the states"))
      for (const JsonNode &child : states->children)
        addState(child, child.key, id);
    if (machine[id].kind == StateKind::Parallel && machine[id].children.empty())
      machine[id].kind = StateKind::Normal;
    if (!parent && (machine[id].kind > StateKind::Parallel || machine.substates(id).empty()))
      diags.report(diag::Syntax, config.location, "expected a machine that has \"states\"");
  }

  StateKind kindOf(const JsonNode &config) {
    auto isSet = [](const JsonNode *flag) { return flag && flag->value->getAsBoolean() != false; };
    const JsonNode *history = config.find("history"), *type = config.find("type");
    StateKind remembering = history && history->value->getAsString() == "deep"
                                ? StateKind::DeepHistory
                                : StateKind::ShallowHistory;
    if (!type && isSet(config.find("parallel")))
      return StateKind::Parallel;
    if (!type)
      return isSet(history) && !config.find("states") ? remembering : StateKind::Normal;
    auto kind =
        llvm::StringSwitch<std::optional<StateKind>>(type->value->getAsString().value_or(""))
            .Cases("atomic", "compound", StateKind::Normal)
            .Case("parallel", StateKind::Parallel)
            .Case("final", StateKind::Final)
            .Case("history", remembering)
            .Default(std::nullopt);
    if (!kind)
      diags.report(diag::Syntax, type->location,
                   "a state's type is atomic, compound, parallel, final or history");
    return kind.value_or(StateKind::Normal);
  }

  void readBehaviour(NodeId id, const JsonNode &config) {
    Node &node = machine[id];
    for (auto [list, key] : {std::pair(&node.entry, "entry"),
                             {&node.entry, "onEntry"},
                             {&node.entry, "activities"},
                             {&node.exit, "exit"},
                             {&node.exit, "onExit"}})
      llvm::append_range(*list, context.actions(listAt(config, key)));
    for (const JsonNode &invoke : listAt(config, "invoke"))
      addInvoke(id, invoke);
    addHandlers(id, {Handler::Cause::Done, {doneEvent(node), node.key.location}, id},
                listAt(config, "onDone"));
    if (const JsonNode *after = config.find("after"))
      addTimers(id, *after);
    if (const JsonNode *on = config.find("on"))
      addEvents(id, *on);
    addHandlers(id, {.cause = Handler::Cause::Always}, listAt(config, "always"));

    if (node.kind < StateKind::ShallowHistory)
      return readInitial(id, config);
    node.initial = statesInside(node.parent, listAt(config, "target"));
    if (!node.children.empty() || !node.handlers.empty() || !node.entry.empty() ||
        !node.exit.empty())
      diags.report(diag::Syntax, node.key.location,
                   "'{}' is a history, so it cannot have states, transitions or actions",
                   node.key.text);
  }

  std::vector<NodeId> statesInside(NodeId scope, llvm::ArrayRef<JsonNode> paths) {
    std::vector<NodeId> states;
    for (const JsonNode &path : paths)
      if (NodeId state = context.resolve(scope, context.name(path, "a state"));
          state && state != scope && machine.contains(scope, state))
        states.push_back(state);
      else if (state && path.is(Json::String))
        diags.report(diag::Syntax, path.location, "expected a state inside '{}'",
                     machine[scope].key.text);
    return states;
  }

  void readInitial(NodeId id, const JsonNode &config) {
    Node &node = machine[id];
    std::vector<NodeId> states = machine.substates(id);
    if (node.kind == StateKind::Parallel || states.empty())
      return;
    if (const JsonNode *initial = config.find("initial")) {
      node.initialActions = context.actions(listAt(*initial, "actions"));
      // Unlike a target, this is a key, which may have dots.
      const JsonNode *target = initial->is(Json::Object) ? initial->find("target") : initial;
      for (NodeId child : node.children)
        if (target && target->value->getAsString() == machine[child].key.view())
          node.initial = {child};
      if (target && node.initial.empty())
        node.initial = statesInside(id, target->asList());
    }
    if (!node.initial.empty() || id == Root)
      return;
    node.initial = {states.front()};
    if (states.size() > 1)
      diags.report(diag::Assumed, node.key.location,
                   "'{}' has no initial state; Ambit starts it in '{}'", node.key.text,
                   machine[states.front()].key.text);
  }

  /// `--start` takes a key, or else a path.
  void chooseStart(llvm::StringRef wanted) {
    Node &root = machine[Root];
    if (!wanted.empty()) {
      std::vector<Snippet> keys;
      for (const Node &node : llvm::drop_begin(machine.nodes))
        keys.push_back(node.key);
      if (wanted.find_first_of("#.") != llvm::StringRef::npos)
        machine.start = context.resolve(Root, {wanted.str(), root.key.location});
      else if (std::optional<size_t> found = findStart(diags, root.key.location, keys, wanted))
        machine.start = NodeId(*found + 1);
    }
    if (root.kind == StateKind::Parallel || !root.initial.empty())
      return;
    root.initial = {likeliestTopState()};
    if (wanted.empty() && root.children.size() > 1)
      reportAssumedStart(diags, machine[root.initial.front()].key);
  }

  NodeId likeliestTopState() const {
    std::vector<NodeId> tops = machine.substates(Root);
    auto positionOf = [&](NodeId id) -> size_t {
      return std::max<ptrdiff_t>(llvm::upper_bound(tops, id) - tops.begin() - 1, 0);
    };
    Outline outline;
    for (NodeId top : tops)
      outline.states.push_back(machine[top].key);
    for (NodeId id(1); id.index < machine.nodes.size(); ++id.index)
      for (const Handler &handler : machine[id].handlers)
        for (NodeId target : handler.targets)
          outline.arrows.emplace_back(positionOf(id), positionOf(target));
    return tops[likeliestStart(outline)];
  }

  /// The actor is the host's: its start is an output, and what it reports are inputs.
  void addInvoke(NodeId id, const JsonNode &invoke) {
    if (!context.expectObject(invoke, "what is invoked"))
      return;
    context.checkKeys(invoke, InvokeKeys);
    const JsonNode *source = invoke.find("src"), *given = invoke.find("id");
    source = source && source->find("type") ? source->find("type") : source;
    std::string logic = source ? source->value->getAsString().value_or("").str() : "";
    std::string actor = given ? context.name(*given, "an actor").text
                              : names.claim(logic.empty() ? machine[id].key.text : logic);
    machine[id].entry.push_back(
        {Action::Kind::Output, {"invoke." + (logic.empty() ? actor : logic), invoke.location}});
    for (auto [key, prefix] : {std::pair("onDone", "done.invoke."),
                               {"onError", "error.platform."},
                               {"onSnapshot", "xstate.snapshot."}})
      addHandlers(id, {.descriptor = {prefix + actor, invoke.location}}, listAt(invoke, key));
  }

  /// Visits the members of an object, or the elements of version 4's list, which have their keys
  /// under `field`.
  void forEachKeyed(const JsonNode &table, llvm::StringRef field,
                    llvm::function_ref<void(const Snippet &, llvm::ArrayRef<JsonNode>)> visit) {
    if (!table.is(Json::Array) && !context.expectObject(table, "the transitions"))
      return;
    for (const JsonNode &entry : table.children) {
      if (table.is(Json::Object)) {
        visit(entry.key, entry.asList());
        continue;
      }
      context.noteVersion(Version::Four);
      const JsonNode *key = entry.find(field);
      if (std::optional<int64_t> number = key ? key->value->getAsInteger() : std::nullopt)
        visit({std::to_string(*number), entry.location}, entry);
      else if (key && key->is(Json::String))
        visit({key->value->getAsString()->str(), key->location}, entry);
      else
        diags.report(diag::Syntax, entry.location, "expected a transition with its '{}'", field);
    }
  }

  void addTimers(NodeId id, const JsonNode &after) {
    forEachKeyed(after, "delay", [&](const Snippet &delay, llvm::ArrayRef<JsonNode> list) {
      if (std::optional<int64_t> length = parseDuration(delay.text))
        return addHandlers(id, {.cause = Handler::Cause::After, .delay = *length}, list);
      std::string input = names.claim("after " + delay.text);
      diags.report(diag::Convention, delay.location,
                   "the file does not say how long '{}' is, so the input '{}' ends it", delay.text,
                   input);
      addHandlers(id, {.descriptor = {input, delay.location}}, list);
    });
  }

  void addEvents(NodeId id, const JsonNode &on) {
    std::vector<Handler> &handlers = machine[id].handlers;
    size_t first = handlers.size();
    forEachKeyed(on, "event", [&](const Snippet &descriptor, llvm::ArrayRef<JsonNode> list) {
      addHandlers(id, causedBy(descriptor), list);
    });
    // The more exact a descriptor, the earlier it is tried.
    auto rank = [](const Handler &handler) {
      return handler.isWildcard() ? handler.descriptor.text.size() : SIZE_MAX;
    };
    if (on.is(Json::Object))
      llvm::stable_sort(llvm::drop_begin(handlers, first),
                        [&](const Handler &a, const Handler &b) { return rank(a) > rank(b); });
  }

  Handler causedBy(Snippet descriptor) {
    if (!descriptor) {
      context.noteVersion(Version::Four);
      return {.cause = Handler::Cause::Always};
    }
    if (descriptor.text.ends_with(".*"))
      context.noteVersion(Version::Five);
    for (auto [newer, older] : RenamedPrefixes)
      if (descriptor.view().starts_with(newer))
        descriptor.text.replace(0, newer.size(), older);
    llvm::StringRef state = descriptor.text;
    if (NodeId completed = state.consume_front("done.state.") ? context.findId(state) : NodeId())
      return {Handler::Cause::Done, descriptor, completed};
    return {.descriptor = descriptor};
  }

  /// Null is a transition that does nothing, and so hides those further out.
  void addHandlers(NodeId id, const Handler &cause, llvm::ArrayRef<JsonNode> list) {
    for (const JsonNode &config : list) {
      Handler handler = cause;
      handler.location = config.key.location ? config.key.location : config.location;
      if (config.is(Json::String))
        addTargets(id, config, handler);
      else if (!config.is(Json::Null) && context.expectObject(config, "a transition"))
        readTransition(id, config, handler);
      machine[id].handlers.push_back(std::move(handler));
    }
  }

  void readTransition(NodeId id, const JsonNode &config, Handler &handler) {
    context.checkKeys(config, TransitionKeys);
    addTargets(id, listAt(config, "target"), handler);
    handler.actions = context.actions(listAt(config, "actions"));
    for (llvm::StringRef key : {"guard", "cond"})
      if (const JsonNode *guard = config.find(key))
        handler.guard.operands.push_back(context.guard(*guard));
    if (const JsonNode *state = config.find("in")) {
      // Its path starts at the grandparent.
      NodeId scope = id;
      for (int up = 0; up < 2 && scope != Root; ++up)
        scope = machine[scope].parent;
      handler.guard.operands.push_back(context.inState(scope, *state));
    }
    if (const JsonNode *flag = config.find("internal"))
      handler.reenters = flag->value->getAsBoolean() == false;
    if (const JsonNode *flag = config.find("reenter"))
      handler.reenters = flag->value->getAsBoolean() == true;
  }

  /// A target is a sibling, or after a dot a child.
  void addTargets(NodeId id, llvm::ArrayRef<JsonNode> paths, Handler &handler) {
    for (const JsonNode &each : paths) {
      if (each.value->getAsString() == "")
        continue;
      Snippet path = context.name(each, "a state");
      bool isChild = path.view().starts_with(".");
      if (isChild)
        handler.reenters = false;
      else if (id == Root && !path.view().starts_with("#"))
        context.noteVersion(Version::Four);
      NodeId scope = isChild || id == Root ? id : machine[id].parent;
      if (NodeId target = context.resolve(scope, {path.text.substr(isChild), path.location}))
        handler.targets.push_back(target);
    }
  }

  Diagnostics &diags;
  Definition machine;
  Context context;
  IdVector<NodeId, const JsonNode *> configs;
  /// Of actors and delays, which must differ where two run at once.
  NamePool names;
};

} // namespace

Definition readConfig(Diagnostics &diags, const JsonNode &config, const std::string &name,
                      const ReadOptions &options) {
  return ConfigReader(diags, options).read(config, name);
}

} // namespace ambit::xstate
