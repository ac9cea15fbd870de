// The reachability graph, built breadth-first: nodes are numbered by distance from the start, and
// the first arc to reach a node lies on a shortest path.
#pragma once

#include "Explore/Expander.h"
#include "Semantics/Run.h"
#include "Support/Budget.h"

namespace ambit {

using ArcId = Id<struct ArcTag>;

/// The steps of a run, the first being the one that starts the model.
using Path = std::vector<Arc>;

class ExpanderPool;
class Progress;

class Graph {
public:
  enum class Keep { Arcs, CountsOnly };

  Graph(TransitionSystem &system, const Budget &budget, Keep keep = Keep::Arcs);

  /// Goes on until the search ends, a limit is hit, the graph has that many nodes or arcs, or the
  /// system is overworked. The graph is the same for any number of threads, and a system with a
  /// limit on its work gets only one.
  void explore(uint64_t enoughNodes = UINT64_MAX, uint64_t enoughArcs = UINT64_MAX);
  /// Of a graph that a limit has stopped, forgets all but about the first `arcs` arcs and the ways
  /// to its faults, so that later work on it ends soon too.
  void keepFirst(uint64_t arcs);

  TransitionSystem &system() const { return source; }
  const Model &model() const { return source.model(); }
  const Budget &budget() const { return allowed; }

  IdRange<NodeId> nodes() const { return {0, static_cast<uint32_t>(configs.size())}; }
  Config config(NodeId node) const { return configs[node]; }
  NodeId find(Config config) const { return configs.find(config); }
  /// Counts only true arcs.
  uint64_t arcCount() const { return trueArcs; }
  llvm::ArrayRef<Arc> starts() const { return startArcs; }

  IdRange<ArcId> arcs() const { return {0, static_cast<uint32_t>(allArcs.size())}; }
  IdRange<ArcId> arcsFrom(NodeId node) const {
    if (node.index + 1 >= firstArc.size())
      return {};
    return {firstArc[node.index], firstArc[node.index + 1]};
  }
  const Arc &operator[](ArcId arc) const { return allArcs[arc.index]; }
  Facts facts(const Arc &arc) const { return source.labels()[arc.label]; }
  Facts facts(ArcId arc) const { return facts((*this)[arc]); }
  bool isTrueArc(ArcId arc) const { return source.labels().isArc((*this)[arc].label); }
  NodeId sourceOf(ArcId arc) const;
  /// The arc that found a node. Absent for an initial one.
  ArcId parentArc(NodeId node) const { return parents[node.index]; }
  Path shortestPath(NodeId node) const;
  /// A step that faults, and so has no target, is given its source.
  Run runOf(const Path &path) const;

  uint32_t expandedCount() const { return expanded; }
  /// Whether all steps from the node are known.
  bool isExpanded(NodeId node) const { return node.index < expanded; }
  /// Expanded nodes without any step, not even one that faults or exceeds a bound.
  llvm::ArrayRef<NodeId> terminals() const { return terminalNodes; }

  /// A step that went wrong. `from` is absent if it was the start.
  struct FaultyStep {
    NodeId from;
    LabelId label;
  };
  /// The first for each place in the source.
  llvm::ArrayRef<FaultyStep> faults() const { return faultySteps; }
  /// Empty if arcs were not kept.
  Path pathTo(FaultyStep fault) const;
  /// Whether a step is an error, or a terminal node is no proper end.
  bool hasFailures() const;
  /// The steps that queue bounds have disabled.
  uint64_t cutOff() const { return cutOffSteps; }

  /// Whether one wait can follow another, so that a test could take both in one step.
  bool hasSuccessiveWaits() const;

  StopReason stopReason() const { return stop; }
  /// Whether explore() would find more.
  bool canGrow() const { return stop == StopReason::None && expanded < configs.size(); }
  /// Whether every step within the bounds is in the graph.
  bool isComplete() const { return !canGrow() && limitations().empty(); }
  /// Whether only orders of deadlines are missing, so that a search that ignores time can prove
  /// more.
  bool lacksOnlyTimeOrders() const;
  /// Why steps are missing that explore() will not find.
  std::vector<std::string> limitations() const;

private:
  bool hasEnough() const { return configs.size() >= wantedNodes || allArcs.size() >= wantedArcs; }
  /// Goes on while the frontier is wide.
  void exploreTogether(ExpanderPool &pool);
  void watchLimits();
  /// Returns false if the search must pause or stop, and may then have taken only the first nodes.
  bool take(const Expansion &expansion);
  /// Returns how many of the expansion's nodes the graph has room for.
  size_t addTargets(const Expansion &expansion);
  void adoptLabelsAndGaps(const Expansion &expansion, NodeId end);
  void addArcs(const Expansion &expansion, llvm::ArrayRef<Expansion::Node> nodes);
  /// Absent if the target is new and there is no room for it.
  NodeId nodeFor(Config target, uint32_t hash, ArcId by);
  void recordFault(NodeId from, LabelId label);

  TransitionSystem &source;
  const Budget &allowed;
  bool keepsArcs;
  ConfigTable configs;
  std::vector<Arc> startArcs;
  llvm::SmallVector<Arc, 0> allArcs;
  llvm::SmallVector<uint32_t, 0> firstArc = {0};
  llvm::SmallVector<ArcId, 0> parents;
  std::vector<NodeId> terminalNodes;
  std::vector<FaultyStep> faultySteps;
  std::set<std::tuple<FaultKind, FileId, uint32_t>> faultSites;
  uint32_t expanded = 0;
  uint64_t wantedNodes = 0, wantedArcs = 0;
  uint64_t trueArcs = 0;
  uint64_t cutOffSteps = 0;
  bool hasWaits = false;
  StopReason stop = StopReason::None;
  Expander alone;
  /// While it explores.
  Progress *progress = nullptr;
};

} // namespace ambit
