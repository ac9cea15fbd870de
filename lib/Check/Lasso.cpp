#include "Check/Lasso.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SCCIterator.h>

namespace ambit {
namespace {

/// A node at which a trigger is pending, with the arcs that leave it so.
struct PendingNode {
  NodeId node;
  llvm::SmallVector<const PendingNode *, 2> next;
};

} // namespace
} // namespace ambit

template <>
struct llvm::GraphTraits<const ambit::PendingNode *> {
  using NodeRef = const ambit::PendingNode *;
  using ChildIteratorType = const NodeRef *;

  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef node) { return node->next.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->next.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace ambit {
namespace {

/// Where no timer runs, any wait will do.
constexpr int64_t IdleWait = 1000;
constexpr size_t MaxWaitsToLoop = 20'000, MaxRestartsInLoop = 16, MaxTriedLoops = 32;

/// Adds a step with this stimulus that leaves the trigger pending, and that fires what `like` does.
bool addPendingStep(const PropertySearch &search, Run &run, Facts stimulus,
                    std::optional<Facts> like = {}) {
  TransitionSystem &system = *search.system;
  Steps outcomes(system.words());
  system.step(run.end(), stimulus, outcomes);
  for (size_t at = 0; at < outcomes.size(); ++at)
    if (Facts step = system.labels()[outcomes.label(at)];
        !system.labels().fault(step) && !search.answers(step) &&
        (!like || llvm::equal(factsOf(step, FactKind::Fired), factsOf(*like, FactKind::Fired)))) {
      run.add(step, outcomes.target(at));
      return true;
    }
  return false;
}

/// Finds where a run comes back to a configuration of the model, after time has passed.
class LoopDetector {
public:
  /// The trigger is pending from step `first` on.
  LoopDetector(const PropertySearch &search, size_t first) : search(search), next(first) {}

  /// Takes in the steps that the run has gained.
  std::optional<Witness> find(const Run &run) {
    for (; next < run.size(); ++next) {
      lastWait = waitOf(run.facts(next)) != 0 ? next : lastWait;
      Config config = search.unwatched(run.target(next));
      size_t earlier =
          firstVisit.try_emplace({config, config + search.original.words()}, next).first->second;
      if (earlier >= lastWait)
        continue;
      Witness witness{search.unwatched(run), false, earlier + 1};
      witness.run.truncate(next + 1);
      return witness;
    }
    return std::nullopt;
  }

private:
  const PropertySearch &search;
  size_t next, lastWait = 0;
  std::map<std::vector<Word>, size_t> firstVisit;
};

std::optional<Witness> waitForLoop(const PropertySearch &search, Run run) {
  LoopDetector detector(search, run.length());
  for (size_t count = 0; count < MaxWaitsToLoop; ++count) {
    int64_t wait =
        search.original.timing().nextDeadline(search.unwatched(run.end())).value_or(IdleWait);
    if (!addPendingStep(search, run, Fact{FactKind::Wait, 0, wait}))
      break;
    if (std::optional<Witness> witness = detector.find(run))
      return witness;
  }
  return std::nullopt;
}

/// Nodes that reach each other while a trigger stays pending.
class PendingComponent {
public:
  PendingComponent(const PropertySearch &search, const Graph &graph,
                   llvm::ArrayRef<const PendingNode *> members)
      : search(search), graph(graph) {
    for (const PendingNode *member : members)
      nodes.insert(member->node);
    for (NodeId node : nodes)
      for (ArcId arc : graph.arcsFrom(node))
        if (isInner(arc))
          arcs.push_back(arc);
  }

  /// Whether some timer runs throughout, and is never started again. Time must end it.
  bool hasFixedTimer() const {
    std::set<StateId> entered;
    for (ArcId arc : arcs)
      for (const Fact &fact : factsOf(graph.facts(arc), FactKind::Entered))
        entered.insert(fact.state());
    auto runningAt = [&](NodeId node) {
      return graph.system().timing().runningTimers(graph.config(node));
    };
    return llvm::any_of(runningAt(*nodes.begin()), [&](TransitionId timer) {
      return !entered.contains(graph.model()[timer].source) && llvm::all_of(nodes, [&](NodeId at) {
        return llvm::is_contained(runningAt(at), timer);
      });
    });
  }

  /// Arcs that together let time go on: a wait, or else those that start timers again.
  std::vector<ArcId> timeArcs() const {
    for (ArcId arc : arcs)
      if (waitOf(graph.facts(arc)) != 0)
        return {arc};
    std::vector<ArcId> restarts;
    std::set<FactList> shapes;
    for (ArcId arc : arcs)
      if (restarts.size() < MaxRestartsInLoop && startsTimer(arc) &&
          shapes.insert(shapeOf(graph.facts(arc))).second)
        restarts.push_back(arc);
    return restarts;
  }

  std::optional<Witness> lassoThrough(llvm::ArrayRef<ArcId> wanted) const {
    NodeId first = graph.sourceOf(wanted.front()), at = first;
    Path stem = graph.shortestPath(first), loop;
    for (ArcId arc : wanted) {
      walk(at, graph.sourceOf(arc), loop);
      loop.push_back(graph[arc]);
      at = graph[arc].target;
    }
    walk(at, first, loop);
    if (waitOf(graph.facts(wanted.front())) != 0) {
      llvm::append_range(stem, loop);
      return Witness{search.unwatched(graph.runOf(stem)), false, stem.size() - loop.size()};
    }
    for (size_t pause = 0; pause < std::min(loop.size(), MaxTriedLoops); ++pause)
      if (std::optional<Witness> witness = repeatWithPause(graph.runOf(stem), loop, pause))
        return witness;
    return std::nullopt;
  }

private:
  bool isInner(ArcId arc) const {
    return nodes.contains(graph[arc].target) && !search.answers(graph.facts(arc));
  }

  bool startsTimer(ArcId arc) const {
    bool starts = false;
    graph.system().timing().forEachTimerChange(
        graph.config(graph.sourceOf(arc)), stimulusOf(graph.facts(arc)),
        [&](Facts, const TimerChanges &changes) { starts |= !changes.started.empty(); });
    return starts;
  }

  void walk(NodeId from, NodeId to, Path &path) const {
    BreadthFirst<Arc, Unfiltered> arrivals;
    std::set<NodeId> seen = {from};
    for (arrivals.reach({from}); std::optional<Arc> arrival = arrivals.next();) {
      if (arrival->target == to)
        break;
      for (ArcId arc : graph.arcsFrom(arrival->target))
        if (isInner(arc) && seen.insert(graph[arc].target).second)
          arrivals.reach(graph[arc]);
    }
    Path way = arrivals.path();
    llvm::append_range(path, llvm::drop_begin(way));
  }

  /// The first round may leave the timers other than it found them, but the second cannot.
  std::optional<Witness> repeatWithPause(Run run, const Path &loop, size_t pause) const {
    LoopDetector detector(search, run.length());
    for (size_t step = 0; step < 2 * loop.size(); ++step) {
      Facts planned = graph.facts(loop[step % loop.size()]);
      if ((step % loop.size() == pause &&
           !addPendingStep(search, run, Fact{FactKind::Wait, 0, 1}, Facts())) ||
          !addPendingStep(search, run, stimulusOf(planned), planned))
        return std::nullopt;
    }
    return detector.find(run);
  }

  const PropertySearch &search;
  const Graph &graph;
  std::set<NodeId> nodes;
  std::vector<ArcId> arcs;
};

} // namespace

LassoSearch findLasso(const PropertySearch &search, const Graph &graph) {
  bool isTimed = &graph == &search.graph;
  IdVector<NodeId, PendingNode> nodes(graph.nodes().size());
  PendingNode root;
  for (NodeId node : graph.nodes()) {
    if (!graph.system().evaluate(search.watch.isPending, graph.config(node)).holds)
      continue;
    if (!graph.system().timing().nextDeadline(graph.config(node)))
      return {isTimed ? waitForLoop(search, graph.runOf(graph.shortestPath(node))) : std::nullopt};
    nodes[node].node = node;
    root.next.push_back(&nodes[node]);
    for (ArcId arc : graph.arcsFrom(node))
      if (!search.answers(graph.facts(arc)))
        nodes[node].next.push_back(&nodes[graph[arc].target]);
  }

  LassoSearch result{.isExcluded = true};
  size_t tried = 0;
  const PendingNode *entry = &root;
  for (auto members = llvm::scc_begin(entry); !members.isAtEnd(); ++members) {
    if (graph.budget().exhausted() && tried != 0)
      return {result.lasso};
    if (!members.hasCycle())
      continue;
    PendingComponent component(search, graph, *members);
    if (component.hasFixedTimer())
      continue;
    if (!isTimed)
      return {};
    std::vector<ArcId> arcs = component.timeArcs();
    if (arcs.empty())
      continue;
    result.isExcluded = false;
    if (std::optional<Witness> lasso = component.lassoThrough(arcs);
        lasso && (!result.lasso || lasso->run.size() < result.lasso->run.size()))
      result.lasso = std::move(lasso);
    if (++tried == MaxTriedLoops)
      break;
  }
  return result;
}

std::optional<Witness> extendToLasso(const PropertySearch &search, const Run &run) {
  size_t first = run.length();
  while (first > 0 && search.isPending(run.target(first - 1)) && !search.answers(run.facts(first)))
    --first;
  Run stem = run;
  stem.truncate(first + 1);
  std::optional<Witness> lasso = waitForLoop(search, stem);
  if (!lasso)
    lasso = LoopDetector(search, first).find(run);
  // A long wait has passed deadlines that are better shown one by one.
  stem = run;
  stem.truncate(run.size() - (first < run.length() && waitOf(run.facts(run.length())) != 0));
  if (!lasso)
    lasso = waitForLoop(search, stem);
  return lasso ? lasso : waitForLoop(search, run);
}

} // namespace ambit
