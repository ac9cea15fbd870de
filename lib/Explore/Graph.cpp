#include "Explore/Graph.h"

#include "Explore/ExpanderPool.h"
#include "Support/Progress.h"

namespace ambit {
namespace {

/// One thread expands about this many steps at a time, so that their cache misses overlap.
constexpr uint32_t BatchSteps = 256;
/// Threads are woken for a frontier of this many nodes, and started once this many are expanded.
constexpr uint32_t WideFrontier = 512, NodesBeforeThreads = 2048;
/// Ids have 32 bits, and PendingTargets takes one.
constexpr uint64_t MaxElements = PendingTargets::Flag;

/// Another core has written it.
void prefetch(const Expansion &expansion) {
  auto lines = [](const auto &items) {
    const auto *bytes = reinterpret_cast<const char *>(items.data());
    for (size_t at = 0; at < items.size() * sizeof items[0]; at += 64)
      __builtin_prefetch(bytes + at);
  };
  lines(expansion.nodes);
  lines(expansion.discoveries);
}

} // namespace

Graph::Graph(TransitionSystem &system, const Budget &budget, Keep keep)
    : source(system), allowed(budget), keepsArcs(keep == Keep::Arcs), configs(system.words()),
      alone(system, configs, keepsArcs) {
  Steps steps(system.words());
  system.start(steps);
  for (size_t step = 0; step < steps.size(); ++step) {
    Config target = steps.target(step);
    if (const Fault *fault = system.labels().fault(steps.label(step))) {
      cutOffSteps += fault->kind == FaultKind::Bound;
      recordFault({}, steps.label(step));
    } else if (NodeId node = nodeFor(target, configs.hash(target), {})) {
      startArcs.push_back({node, steps.label(step)});
    }
  }
}

void Graph::explore(uint64_t enoughNodes, uint64_t enoughArcs) {
  wantedNodes = enoughNodes;
  wantedArcs = enoughArcs;
  bool mayShare =
      allowed.limits().threads > 1 && source.hasTwins() && source.workLimit == EndlessWork;
  std::optional<ExpanderPool> pool;
  Expansion batch;
  Progress shown("exploring", "configurations");
  progress = &shown;
  while (canGrow() && !hasEnough() && !source.isOverworked()) {
    IdRange<NodeId> frontier{expanded, nodes().last};
    if (mayShare && frontier.size() >= WideFrontier && expanded >= NodesBeforeThreads) {
      if (!pool)
        pool.emplace(source, configs, keepsArcs, allowed);
      exploreTogether(*pool);
    } else {
      // The system must not get ahead of the graph, or its labels and gaps would tell of nodes
      // that the graph lacks.
      uint64_t room =
          std::min(std::min(wantedNodes, allowed.limits().configurations) - configs.size(),
                   wantedArcs - allArcs.size());
      frontier.last = std::min(frontier.last, expanded + BatchSteps);
      alone.beginRound(/*isLong=*/false);
      alone.expand(frontier, std::min<uint64_t>(room, BatchSteps), batch);
      take(batch);
    }
    watchLimits();
  }
  progress = nullptr;
}

void Graph::exploreTogether(ExpanderPool &pool) {
  llvm::ArrayRef<Expansion> waiting;
  auto takeWaiting = [&] {
    for (; !waiting.empty() && take(waiting.front()); waiting = waiting.drop_front())
      if (waiting.size() > 2)
        prefetch(waiting[2]);
    waiting = {};
  };
  for (; stop == StopReason::None && !hasEnough(); watchLimits()) {
    IdRange<NodeId> frontier{expanded, nodes().last};
    size_t discoveries = 0;
    bool hasNewLabels = false;
    for (const Expansion &share : waiting) {
      frontier.first += share.nodes.size();
      discoveries += share.discoveries.size();
      hasNewLabels |= !share.newLabels.empty();
    }
    if (frontier.size() < WideFrontier && waiting.empty())
      return;
    // Labels are read from the twins, which must then be at rest.
    if (frontier.size() < WideFrontier || hasNewLabels) {
      takeWaiting();
      continue;
    }
    configs.reserve(discoveries);
    double stepsPerNode = static_cast<double>(trueArcs + cutOffSteps + 1) / expanded;
    waiting = pool.expand(frontier, stepsPerNode, takeWaiting);
  }
}

void Graph::watchLimits() {
  progress->set(configs.size());
  if (stop == StopReason::None && (expanded < configs.size() || !source.gaps().empty()))
    stop = allArcs.size() > MaxElements ? StopReason::Memory : allowed.check();
}

void Graph::keepFirst(uint64_t arcs) {
  if (stop == StopReason::None || allArcs.size() <= arcs)
    return;
  uint32_t kept = sourceOf(ArcId(arcs)).index + 1;
  if (!faultySteps.empty() && faultySteps.back().from)
    kept = std::max(kept, faultySteps.back().from.index + 1);
  if (kept >= expanded)
    return;
  expanded = kept;
  firstArc.truncate(kept + 1);
  allArcs.truncate(firstArc.back());
  parents.erase(
      llvm::partition_point(parents,
                            [&](ArcId parent) { return !parent || parent.index < allArcs.size(); }),
      parents.end());
  ConfigTable fewer(source.words());
  for (uint32_t node = 0; node < parents.size(); ++node)
    fewer.insert(configs[NodeId(node)]);
  configs = std::move(fewer);
  std::erase_if(terminalNodes, [&](NodeId node) { return !isExpanded(node); });
  trueArcs = llvm::count_if(allArcs, [&](Arc arc) { return source.labels().isArc(arc.label); });
}

inline NodeId Graph::nodeFor(Config target, uint32_t hash, ArcId by) {
  if (NodeId known = configs.find(target, hash))
    return known;
  if (configs.size() >= std::min(allowed.limits().configurations, MaxElements)) {
    stop = StopReason::Configurations;
    return {};
  }
  if (keepsArcs)
    parents.push_back(by);
  return configs.add(target, hash);
}

bool Graph::take(const Expansion &expansion) {
  llvm::ArrayRef nodes = llvm::ArrayRef(expansion.nodes).take_front(addTargets(expansion));
  adoptLabelsAndGaps(expansion, NodeId(expanded + nodes.size()));
  if (keepsArcs)
    addArcs(expansion, nodes);
  for (const Expansion::Node &node : nodes) {
    trueArcs += node.trueArcs;
    cutOffSteps += node.cutOff;
    if (!node.moves)
      terminalNodes.emplace_back(expanded);
    ++expanded;
  }
  // The last node has then lost some of its arcs.
  if (stop != StopReason::None)
    --expanded;
  return stop == StopReason::None && !hasEnough();
}

size_t Graph::addTargets(const Expansion &expansion) {
  for (const Expansion::Discovery &discovery : expansion.discoveries)
    configs.prefetchToAdd(discovery.hash);
  PendingTargets &pending = *expansion.pending;
  uint32_t next = 0;
  for (auto [position, node] : llvm::enumerate(expansion.nodes)) {
    for (; next < node.discoveriesEnd; ++next) {
      auto [arc, hash, isTrueArc] = expansion.discoveries[next];
      Config config = &pending.words[pending.nodes.size() * source.words()];
      NodeId target = nodeFor(config, hash, ArcId(allArcs.size() + arc));
      pending.nodes.push_back(target);
      trueArcs -= !target && isTrueArc;
    }
    if (stop != StopReason::None || configs.size() >= wantedNodes ||
        allArcs.size() + node.arcsEnd >= wantedArcs)
      return position + 1;
  }
  return expansion.nodes.size();
}

void Graph::adoptLabelsAndGaps(const Expansion &expansion, NodeId end) {
  for (auto [node, gap] : expansion.gaps)
    if (node < end)
      source.noteGap(gap);
  Expander &maker = *expansion.maker;
  for (auto [node, label] : expansion.newLabels) {
    if (node >= end)
      return;
    if (!maker.graphLabels.contains(label))
      maker.graphLabels.resize(maker.system.labels().size());
    LabelId own = &maker == &alone ? label : source.adopt(maker.system, label);
    maker.graphLabels[label] = own;
    hasWaits |= waitOf(source.labels()[own]) != 0;
    if (source.labels().fault(own))
      recordFault(node, own);
  }
}

void Graph::addArcs(const Expansion &expansion, llvm::ArrayRef<Expansion::Node> nodes) {
  uint32_t next = 0;
  for (const Expansion::Node &node : nodes) {
    // Arcs without a target follow all that found a new node, so no parent arc moves.
    for (; next < node.arcsEnd; ++next)
      if (NodeId target = expansion.pending->resolve(expansion.arcs[next].target))
        allArcs.push_back({target, expansion.maker->graphLabels[expansion.arcs[next].label]});
    firstArc.push_back(allArcs.size());
  }
}

void Graph::recordFault(NodeId from, LabelId label) {
  const Fault &fault = *source.labels().fault(label);
  if (faultSites.emplace(fault.kind, fault.location.file, fault.location.offset).second)
    faultySteps.push_back({from, label});
}

NodeId Graph::sourceOf(ArcId arc) const {
  return NodeId(llvm::upper_bound(firstArc, arc.index) - firstArc.begin() - 1);
}

Path Graph::shortestPath(NodeId node) const {
  Path path;
  for (; parentArc(node); node = sourceOf(parentArc(node)))
    path.push_back((*this)[parentArc(node)]);
  path.push_back(*llvm::find_if(startArcs, [&](const Arc &start) { return start.target == node; }));
  std::reverse(path.begin(), path.end());
  return path;
}

Run Graph::runOf(const Path &path) const {
  Run run(source.words());
  run.reserve(path.size());
  PackedConfig last(source.words());
  for (const Arc &arc : path) {
    if (arc.target)
      last.assign(config(arc.target), config(arc.target) + source.words());
    run.add(facts(arc), last.data());
  }
  return run;
}

Path Graph::pathTo(FaultyStep fault) const {
  if (fault.from && !keepsArcs)
    return {};
  Path path = fault.from ? shortestPath(fault.from) : Path();
  path.push_back({NodeId(), fault.label});
  return path;
}

std::vector<std::string> Graph::limitations() const {
  std::vector<std::string> reasons;
  if (stop != StopReason::None)
    reasons.push_back(allowed.explain(stop));
  for (Gap gap : source.gaps())
    reasons.emplace_back(explain(gap));
  for (FaultyStep step : faultySteps)
    if (const Fault *fault = source.labels().fault(step.label); fault->kind == FaultKind::Limit)
      reasons.push_back(fault->message);
  return reasons;
}

bool Graph::hasFailures() const {
  auto isError = [&](FaultyStep step) {
    return source.labels().fault(step.label)->kind == FaultKind::Error;
  };
  return llvm::any_of(faultySteps, isError) || llvm::any_of(terminalNodes, [&](NodeId node) {
           return !source.inspector().isFinal(config(node));
         });
}

bool Graph::hasSuccessiveWaits() const {
  return hasWaits && llvm::any_of(allArcs, [&](Arc arc) {
           return waitOf(facts(arc)) != 0 && source.timing().nextDeadline(config(arc.target));
         });
}

bool Graph::lacksOnlyTimeOrders() const {
  return !canGrow() && limitations().size() == 1 && source.gaps().contains(Gap::TimeOrders);
}

} // namespace ambit
