// XState differs from SCXML mostly in which states a transition leaves. Version 5 spares the source
// and a parallel state around the targets. Version 4 also spares whatever is active afterwards.
#include "Import/XState/Definition.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace ambit::xstate {
namespace {

using Cause = Handler::Cause;

class Normaliser {
public:
  Normaliser(Diagnostics &diags, Definition &machine)
      : diags(diags), machine(machine), isFour(machine.version == Version::Four) {}

  void run() {
    for (NodeId id : machine.nodes.ids())
      for (Handler &handler : machine[id].handlers)
        settleReentry(id, handler);
    for (NodeId id : machine.nodes.ids()) {
      if (isFour && isParallel(id))
        handDownToRegions(id);
      if (isFour)
        spareActiveTargets(id);
      sendTimeouts(id);
    }
    for (NodeId id : machine.nodes.ids())
      for (Handler &handler : machine[id].handlers) {
        keepInside(id, handler);
        spareParallelDomain(id, handler);
        stopRepeating(id, handler);
      }
    for (NodeId id : machine.nodes.ids())
      for (const Handler &handler : machine[id].handlers)
        hideOuterHandlers(id, handler);
    for (NodeId id : machine.nodes.ids())
      if (machine[id].kind == StateKind::Final)
        settleFinal(id);
    machine[Root].hasShell = isParallel(Root);
  }

private:
  bool isParallel(NodeId id) const { return id && machine[id].kind == StateKind::Parallel; }
  bool isRegion(NodeId id) const { return isParallel(machine[id].parent); }

  bool staysInside(NodeId id, const Handler &handler) const {
    return llvm::all_of(handler.targets, [&](NodeId to) { return machine.contains(id, to); });
  }

  /// Whether leaving the state and entering it again shows.
  bool showsReentry(NodeId id) const {
    return !machine[id].entry.empty() || !machine[id].exit.empty() || timed.contains(id);
  }

  void warnOfReentry(const Handler &handler, NodeId id) {
    diags.report(diag::Assumed, handler.location,
                 "in the model this transition starts '{}' afresh, which XState would not",
                 machine[id].key.text);
  }

  void settleReentry(NodeId id, Handler &handler) {
    if (machine.version == Version::Unknown && !handler.reenters && !handler.targets.empty() &&
        staysInside(id, handler) && showsReentry(id) && !std::exchange(hasWarnedOfVersion, true))
      diags.report(diag::Assumed, handler.location,
                   "as in XState 5, this transition does not leave '{}'; --from xstate4 or "
                   "xstate5 says which version runs it",
                   machine[id].key.text);
    handler.reenters = handler.reenters.value_or(isFour);
  }

  /// A transition into some regions must leave the others alone, so each of those takes its part.
  /// That keeps its priority only if nothing else in the state takes the event.
  void handDownToRegions(NodeId id) {
    llvm::StringMap<unsigned> takers;
    for (NodeId inner = id; inner.index < machine.nodes.size() && machine.contains(id, inner);
         ++inner.index)
      for (const Handler &handler : machine[inner].handlers)
        ++takers[handler.descriptor.text];
    std::erase_if(machine[id].handlers, [&](const Handler &handler) {
      auto isInRegion = [&](NodeId to) {
        return to != id && machine.contains(id, to) &&
               (machine[to].parent != id || machine[to].kind < StateKind::Final);
      };
      if (handler.cause != Cause::Event || handler.reenters == true || handler.targets.empty() ||
          takers[handler.descriptor.text] != 1 || takers.contains("*") ||
          !llvm::all_of(handler.targets, isInRegion))
        return false;
      std::map<NodeId, std::vector<NodeId>> targetsIn;
      for (NodeId target : handler.targets)
        targetsIn[*std::prev(llvm::upper_bound(machine[id].children, target))].push_back(target);
      Handler part = handler;
      for (const auto &[region, targets] : targetsIn) {
        part.targets = targets;
        machine[region].handlers.push_back(part);
        part.actions.clear();
      }
      return true;
    });
  }

  /// An internal transition to a state that is already active only acts.
  void spareActiveTargets(NodeId id) {
    for (Handler &handler : std::exchange(machine[id].handlers, {})) {
      if (handler.reenters == false && handler.targets.size() == 1 && staysInside(id, handler)) {
        NodeId leaf = handler.targets.front();
        while (machine[leaf].kind == StateKind::Normal && !machine[leaf].initial.empty())
          leaf = machine[leaf].initial.front();
        for (NodeId passed = leaf; passed != id; passed = machine[passed].parent)
          if (isParallel(passed) || (passed != leaf && showsReentry(passed))) {
            warnOfReentry(handler, passed);
            break;
          }
        if (leaf != id && showsReentry(leaf) && !isParallel(leaf) &&
            handler.cause != Cause::Always) {
          Handler &acting = machine[id].handlers.emplace_back(handler);
          acting.targets.clear();
          acting.guard = whileIn(leaf, handler);
        }
      }
      machine[id].handlers.push_back(std::move(handler));
    }
  }

  /// XState's timer is an event that entry sends and exit cancels. It is written out where that
  /// shows: `*` takes it, one expiry could fire several transitions, or the state's transitions are
  /// not its own in the model.
  void sendTimeouts(NodeId id) {
    Node &node = machine[id];
    bool shows =
        takesAnyEvent || id == Root || node.kind == StateKind::Final || (isFour && isRegion(id));
    // Version 4 tries a state's own `*` first.
    if (isFour)
      std::ranges::stable_partition(node.handlers,
                                    [](const Handler &each) { return each.cause != Cause::After; });
    std::set<int64_t> delays, outlasting;
    for (const Handler &handler : node.handlers)
      if (handler.cause == Cause::After) {
        shows |= outlasting.contains(handler.delay);
        if (staysInside(id, handler))
          outlasting.insert(handler.delay);
      }
    for (Handler &handler : node.handlers) {
      if (!shows || handler.cause != Cause::After)
        continue;
      handler.cause = Cause::Event;
      Snippet event{fmt::format("xstate.after.{}.{}", handler.delay, node.id), handler.location};
      handler.descriptor = event;
      if (!delays.insert(handler.delay).second)
        continue;
      node.entry.push_back({Action::Kind::Send, event, handler.delay, event.text});
      node.exit.push_back({Action::Kind::Cancel, event, 0, event.text});
    }
  }

  /// Makes a transition local if it need not leave its source. The root cannot be left, nor one
  /// region without the others, so there the transition runs the exit and entry actions itself.
  void keepInside(NodeId id, Handler &handler) {
    bool isInside = !handler.targets.empty() && staysInside(id, handler);
    NodeId scope = llvm::is_contained(handler.targets, Root) ? Root : id;
    bool reenters = handler.reenters == true;
    if (scope == id && (!isInside || (reenters && id != Root && !(isFour && isRegion(id)))))
      return;
    const Node &node = machine[scope];
    if (reenters)
      handler.actions.insert(handler.actions.begin(), node.exit.begin(), node.exit.end());
    if (reenters || scope != id)
      llvm::append_range(handler.actions, node.entry);
    if (std::erase(handler.targets, scope) != 0)
      llvm::append_range(handler.targets,
                         isParallel(scope) ? machine.substates(scope) : node.initial);
    handler.isLocal = scope == id && !handler.targets.empty();
  }

  /// SCXML leaves a parallel state along with its regions, but would not leave a shell around it.
  void spareParallelDomain(NodeId id, const Handler &handler) {
    auto holdsTargets = [&](NodeId outer) {
      return llvm::all_of(handler.targets,
                          [&](NodeId to) { return to != outer && machine.contains(outer, to); });
    };
    NodeId domain = handler.isLocal ? id : machine[id].parent;
    while (domain && !holdsTargets(domain))
      domain = machine[domain].parent;
    if (handler.targets.empty() || !isParallel(domain))
      return;
    // A shell would hide from the state around it that this one is done.
    if (isRegion(domain) && machine.canComplete(machine[domain].parent))
      return warnOfReentry(handler, machine[domain].parent);
    machine[domain].hasShell = showsReentry(domain) || isRegion(domain);
    if (isFour && !(handler.isLocal && handler.reenters == true))
      warnOfReentry(handler, domain);
  }

  /// An event that one region takes goes no further out. In SCXML the other regions would pass it
  /// on, and both transitions would fire unless both leave states.
  void hideOuterHandlers(NodeId id, const Handler &inner) {
    const std::string &descriptor = inner.descriptor.text;
    NodeId outer = machine[id].parent;
    while (outer && !isParallel(outer))
      outer = machine[outer].parent;
    for (; outer && !descriptor.empty(); outer = machine[outer].parent)
      for (Handler &handler : machine[outer].handlers) {
        if (comparisons++ == MaxComparisons)
          diags.report(diag::TooLarge, inner.location,
                       "the transitions inside and around regions make more than {} pairs",
                       MaxComparisons);
        if (comparisons > MaxComparisons)
          return;
        if ((inner.targets.empty() || handler.targets.empty()) &&
            (matches(descriptor, handler.descriptor.text) ||
             matches(handler.descriptor.text, descriptor)))
          handler.rivals.push_back({descriptor, whileIn(id, inner)});
      }
  }

  static Guard whileIn(NodeId id, const Handler &handler) {
    return {.operands = {{Guard::Kind::In, {"", handler.location}, id}, handler.guard}};
  }

  /// A sensor keeps its value for a whole step, so such a transition would fire for ever.
  void stopRepeating(NodeId id, Handler &handler) {
    if (handler.cause != Cause::Always || !handler.targets.empty())
      return;
    handler.cause = Cause::Entry;
    diags.report(diag::Assumed, handler.location,
                 "this 'always' changes no state, so Ambit tries it only once '{}' is entered",
                 machine[id].key.text);
  }

  /// A statechart's final state is no region, and has no transitions; its parent takes them.
  void settleFinal(NodeId id) {
    Node &node = machine[id];
    node.hasShell = isRegion(id);
    if (node.hasShell || node.handlers.empty())
      return;
    std::vector<Handler> handlers = std::exchange(node.handlers, {});
    if (node.parent == Root) {
      diags.report(diag::Assumed, handlers.front().location,
                   "the machine ends in '{}', so its transitions are left out", node.key.text);
      return;
    }
    for (Handler &handler : handlers) {
      handler.guard = whileIn(id, handler);
      handler.isLocal = !handler.targets.empty();
    }
    std::vector<Handler> &outer = machine[node.parent].handlers;
    outer.insert(outer.begin(), handlers.begin(), handlers.end());
  }

  std::set<NodeId> statesWith(llvm::function_ref<bool(const Handler &)> isWanted) const {
    std::set<NodeId> states;
    for (NodeId id : machine.nodes.ids())
      if (llvm::any_of(machine[id].handlers, isWanted))
        states.insert(id);
    return states;
  }

  Diagnostics &diags;
  Definition &machine;
  bool isFour;
  std::set<NodeId> timed =
      statesWith([](const Handler &handler) { return handler.cause == Cause::After; });
  bool takesAnyEvent =
      !statesWith([](const Handler &handler) { return handler.descriptor.text == "*"; }).empty();
  size_t comparisons = 0;
  bool hasWarnedOfVersion = false;
};

} // namespace

void normalise(Diagnostics &diags, Definition &machine) { Normaliser(diags, machine).run(); }

} // namespace ambit::xstate
