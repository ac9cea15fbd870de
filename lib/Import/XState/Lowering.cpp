// From a normalised machine to a statechart.
#include "Import/Draft.h"
#include "Import/XState/Definition.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/MapVector.h>

#include <map>

namespace ambit::xstate {
namespace {

class Lowering {
public:
  explicit Lowering(const Definition &machine) : machine(machine) {}

  Model run(Diagnostics &diags) {
    for (NodeId id : machine.nodes.ids())
      listEvents(id);
    draft.model.root = lowerState(Root);
    endMachine(draft.model.root);
    if (machine.start && machine.start != Root)
      draft.model.root.initials = {{{pathOf(machine.start, machine[Root].key.location)}}};
    declareAll();
    return draft.lower(diags);
  }

private:
  /// In the order of their first use.
  using Names = llvm::MapVector<std::string, Location, std::map<std::string, unsigned>>;

  /// A wildcard is an input too, which stands for all that only it takes.
  void listEvents(NodeId id) {
    auto addRaised = [&](const Actions &actions) {
      for (const Action &action : actions)
        if (action.kind == Action::Kind::Raise || action.kind == Action::Kind::Send)
          raised.insert({action.name.text, action.name.location});
    };
    const Node &node = machine[id];
    for (const Actions *actions : {&node.entry, &node.exit, &node.initialActions})
      addRaised(*actions);
    for (const Handler &handler : node.handlers) {
      addRaised(handler.actions);
      if (handler.cause == Handler::Cause::Event)
        named.insert({handler.descriptor.text, handler.descriptor.location});
    }
    if (id != Root && machine.canComplete(id))
      completing.push_back(id);
  }

  ast::Name coreName(NodeId id, Location at) {
    return draft.name(machine[id].kind == StateKind::Parallel ? "regions" : "final", at);
  }

  /// With `toCore`, it goes on into the state's own shell.
  ast::Path pathOf(NodeId id, Location at, bool toCore = false) {
    ast::Path path{.isAbsolute = true};
    for (; id; id = machine[id].parent, toCore = true) {
      if (toCore && machine[id].hasShell)
        path.names.push_back(coreName(id, at));
      if (id != Root)
        path.names.push_back(draft.name(machine[id].key.text, at));
    }
    std::reverse(path.names.begin(), path.names.end());
    return path;
  }

  std::vector<ast::Path> pathsOf(llvm::ArrayRef<NodeId> states, Location at) {
    std::vector<ast::Path> paths;
    for (NodeId id : states)
      paths.push_back(pathOf(id, at));
    return paths;
  }

  ast::State lowerState(NodeId id) {
    const Node &node = machine[id];
    Location at = node.key.location;
    ast::State state{draft.name(node.key.text, at), node.kind};
    if (!node.entry.empty())
      state.entries = {lowerActions(node.entry)};
    if (!node.exit.empty())
      state.exits = {lowerActions(node.exit)};
    if (!node.initial.empty())
      state.initials = {{pathsOf(node.initial, at), lowerActions(node.initialActions)}};
    for (const Handler &handler : node.handlers)
      addTransitions(id, handler, state);
    for (NodeId child : node.children)
      state.children.push_back(lowerState(child));
    if (node.hasShell) {
      ast::State core{coreName(id, at), std::exchange(state.kind, StateKind::Normal)};
      core.children = std::exchange(state.children, {});
      state.initials = {{{pathOf(id, at, /*toCore=*/true)}}};
      state.children.push_back(std::move(core));
    }
    return state;
  }

  /// The machine is left when it reaches a final state, or all its regions do.
  void endMachine(ast::State &root) {
    Location at = root.name.location;
    if (machine[Root].hasShell && machine.canComplete(Root)) {
      ast::Path regions = pathOf(Root, at, /*toCore=*/true), end{{draft.name("end", at)}, true};
      root.children.front().transitions.push_back(
          {.location = at, .trigger = {{draft.donePattern(regions)}}, .targets = {end}});
      root.children.push_back({end.names.front(), StateKind::Final});
    }
    for (ast::State &child : root.children)
      if (child.kind == StateKind::Final)
        llvm::append_range(child.exits, root.exits);
    root.exits.clear();
  }

  void addTransitions(NodeId source, const Handler &handler, ast::State &state) {
    Location at = handler.location;
    if (handler.cause == Handler::Cause::Done &&
        !llvm::binary_search(completing, handler.completed)) {
      draft.diags.report(diag::Assumed, at, "'{}' {}, so this transition is left out",
                         machine[handler.completed].key.text,
                         handler.completed == Root ? "ends when it is done" : "is never done");
      return;
    }
    ast::Transition transition{.location = at};
    transition.guard = lowerGuard(handler.guard);
    transition.isLocal = handler.isLocal;
    transition.targets = pathsOf(handler.targets, at);
    transition.action = lowerActions(handler.actions);
    if (handler.cause == Handler::Cause::After)
      transition.delay = ast::number(handler.delay, at);
    else if (handler.cause == Handler::Cause::Entry)
      transition.trigger = {{enteredPattern(source, at)}};
    if (handler.descriptor)
      addByRivals(handler, transition, state);
    else
      state.transitions.push_back(std::move(transition));
  }

  /// Makes one transition for all the events that the same rivals take.
  void addByRivals(const Handler &handler, const ast::Transition &common, ast::State &state) {
    std::map<std::vector<size_t>, std::vector<std::vector<ast::Expr>>> triggers;
    forEachEvent(handler, [&](llvm::StringRef event, ast::Expr pattern) {
      std::vector<size_t> rivals;
      for (auto [position, rival] : llvm::enumerate(handler.rivals))
        if (matches(rival.descriptor, event))
          rivals.push_back(position);
      triggers[rivals].push_back({std::move(pattern)});
    });
    for (auto &[rivals, trigger] : triggers) {
      ast::Transition transition = common;
      std::vector<ast::Expr> conditions = {common.guard};
      for (size_t rival : rivals)
        conditions.push_back(
            ast::negation(lowerGuard(handler.rivals[rival].guard), common.location));
      transition.guard = ast::allOf(std::move(conditions));
      transition.trigger = std::move(trigger);
      state.transitions.push_back(std::move(transition));
    }
  }

  ast::Expr donePattern(NodeId id, Location at) {
    return draft.donePattern(pathOf(id, at, /*toCore=*/true));
  }

  /// The root has no such event, so that of its first state stands in.
  ast::Expr enteredPattern(NodeId id, Location at) {
    if (id == Root)
      id =
          machine[id].initial.empty() ? machine.substates(id).front() : machine[id].initial.front();
    ast::Expr pattern = draft.builtInType("entered", at);
    pattern.kind = ast::Expr::Kind::Pattern;
    pattern.operands = {{.kind = ast::Expr::Kind::Name, .location = at, .path = pathOf(id, at)}};
    return pattern;
  }

  void forEachEvent(const Handler &handler,
                    llvm::function_ref<void(llvm::StringRef, ast::Expr)> visit) {
    const auto &[descriptor, at] = handler.descriptor;
    if (handler.cause == Handler::Cause::Done)
      return visit(descriptor, donePattern(handler.completed, at));
    if (!handler.isWildcard() || comparisons > MaxComparisons)
      return visit(descriptor, draft.pattern(descriptor, at));
    comparisons += (named.size() + raised.size() + completing.size()) * (handler.rivals.size() + 1);
    if (comparisons > MaxComparisons) {
      draft.diags.report(diag::TooLarge, at, "wildcards and events make more than {} pairs",
                         MaxComparisons);
      return;
    }
    for (const std::string &event : llvm::make_first_range(named))
      if (matches(descriptor, event))
        visit(event, draft.pattern(event, at));
    for (const std::string &event : llvm::make_first_range(raised))
      if (!named.contains(event) && matches(descriptor, event))
        visit(event, draft.pattern(event, at));
    for (NodeId id : completing)
      if (std::string event = doneEvent(machine[id]); matches(descriptor, event))
        visit(event, donePattern(id, at));
  }

  ast::Expr lowerGuard(const Guard &guard) {
    const auto &[name, at] = guard.name;
    std::vector<ast::Expr> operands;
    operands.reserve(guard.operands.size());
    for (const Guard &operand : guard.operands)
      operands.push_back(lowerGuard(operand));
    switch (guard.kind) {
    case Guard::Kind::All: return ast::allOf(std::move(operands));
    case Guard::Kind::Any: return ast::anyOf(std::move(operands), at);
    case Guard::Kind::Not: return ast::negation(ast::allOf(std::move(operands)), at);
    case Guard::Kind::In:
      return guard.state == Root ? ast::Expr() : ast::inState(pathOf(guard.state, at));
    case Guard::Kind::Named: break;
    }
    sensors.insert({name, at});
    return isIdentifier(name) ? draft.reference(name, at) : draft.text(name, at);
  }

  ast::Block lowerActions(const Actions &actions) {
    ast::Block block;
    for (const Action &action : actions) {
      const auto &[name, at] = action.name;
      ast::Stmt &stmt = block.emplace_back(draft.emit(name, at));
      ast::Name tag = action.id.empty() ? ast::Name() : draft.name(action.id, at);
      switch (action.kind) {
      case Action::Kind::Raise: break;
      case Action::Kind::Cancel:
        stmt = {.kind = StmtKind::Cancel, .location = at, .tag = tag};
        break;
      case Action::Kind::Output:
        // An output and an internal event cannot share a name.
        if (raised.contains(name))
          stmt = draft.observe(name, at);
        else
          outputs.insert({name, at});
        break;
      case Action::Kind::Send:
        stmt.kind = StmtKind::Send;
        stmt.delay = action.delay == 0 ? ast::Expr() : ast::number(action.delay, at);
        stmt.tag = tag;
      }
    }
    return block;
  }

  void declareAll() {
    for (const auto &[name, at] : named)
      if (!raised.contains(name))
        draft.declare(Draft::Kind::Input, name, at);
    bool hasWildcard = comparisons != 0;
    for (const auto &[name, at] : raised) {
      draft.declare(Draft::Kind::Event, name, at);
      if (!named.contains(name) && !hasWildcard)
        draft.diags.report(diag::Assumed, at,
                           "no transition takes '{0}'; if it is for the host, give --outputs {0}",
                           name);
    }
    for (const auto &[name, at] : outputs)
      draft.declare(Draft::Kind::Output, name, at);
    for (const auto &[name, at] : sensors)
      if (isIdentifier(name))
        draft.declare(Draft::Kind::Sensor, name, at).type = draft.builtInType("bool", at);
    if (!sensors.empty() || !outputs.empty())
      draft.diags.report(diag::Convention, (sensors.empty() ? outputs : sensors).front().second,
                         "the host's guards are {} and its actions {}; the context is unchecked",
                         counted(sensors.size(), "sensor"), counted(outputs.size(), "output"));
  }

  const Definition &machine;
  Draft draft;
  Names named, raised, outputs, sensors;
  /// Sorted.
  std::vector<NodeId> completing;
  size_t comparisons = 0;
};

} // namespace

Model lower(Diagnostics &diags, const Definition &machine) { return Lowering(machine).run(diags); }

} // namespace ambit::xstate
