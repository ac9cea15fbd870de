#include "Explore/Graph.h"

#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Targets are looked up this many at a time, so that their cache misses overlap.
constexpr size_t BatchSteps = 256;
/// Ids have 32 bits.
constexpr uint64_t MaxElements = 1U << 31;

/// A buffer would bury the rest of a configuration, and a system has several.
constexpr size_t MaxShownScalars = 10;

} // namespace

Graph::Graph(TransitionSystem &system, const Budget &budget, Keep keep)
    : source(system), allowed(budget), keepsArcs(keep == Keep::Arcs), configs(system.words()),
      batch(system.words()) {
  system.start(batch);
  for (size_t step = 0; step < batch.size(); ++step) {
    Config target = batch.target(step);
    if (system.labels().fault(batch.label(step)))
      recordFault({}, batch.label(step));
    else if (NodeId node = nodeFor(target, configs.hash(target), {}))
      startArcs.push_back({node, batch.label(step)});
  }
}

void Graph::explore(uint64_t enough) {
  while (canGrow() && configs.size() < enough) {
    expandBatch();
    if (stop == StopReason::None && (expanded < configs.size() || !source.gaps().empty()))
      stop = allArcs.size() > MaxElements ? StopReason::Memory : allowed.check();
  }
}

NodeId Graph::nodeFor(Config target, uint32_t hash, ArcId by) {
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

void Graph::expandBatch() {
  batch.clear();
  batchEnds.clear();
  hashes.clear();
  for (size_t node = expanded;
       node < configs.size() && hashes.size() + batchEnds.size() < BatchSteps; ++node) {
    source.successors(configs[NodeId(node)], batch);
    batchEnds.push_back(batch.size());
    for (size_t step = hashes.size(); step < batch.size(); ++step) {
      hashes.push_back(configs.hash(batch.target(step)));
      configs.prefetch(hashes.back());
    }
  }

  const LabelTable &labels = source.labels();
  size_t step = 0;
  for (uint32_t end : batchEnds) {
    NodeId from(expanded);
    bool moves = false;
    for (; step < end; ++step) {
      LabelId label = batch.label(step);
      bool isArc = labels.isArc(label);
      moves |= isArc || !labels.isIgnored(label);
      if (!isArc && labels.fault(label)) {
        recordFault(from, label);
      } else if (NodeId to = nodeFor(batch.target(step), hashes[step], ArcId(allArcs.size()))) {
        trueArcs += isArc;
        if (keepsArcs)
          allArcs.push_back({to, label});
      }
    }
    if (keepsArcs)
      firstArc.push_back(allArcs.size());
    if (stop != StopReason::None)
      return;
    if (!moves)
      terminalNodes.push_back(from);
    ++expanded;
  }
}

void Graph::recordFault(NodeId from, LabelId label) {
  const Fault &fault = *source.labels().fault(label);
  cutOffSteps += fault.kind == FaultKind::Bound;
  if (!faultLabels.insert(label.index).second)
    return;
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

Path Graph::pathTo(FaultyStep fault) const {
  if (fault.from && !keepsArcs)
    return {};
  Path path = fault.from ? shortestPath(fault.from) : Path();
  path.push_back({NodeId(), fault.label});
  return path;
}

ArcId Graph::findArc(NodeId from, Facts step, NodeId to) const {
  if (!from)
    return {};
  FactList shape = shapeOf(step);
  ArcId best;
  int bestLikeness = -1;
  for (ArcId arc : arcsFrom(from)) {
    if ((*this)[arc].target != to || !isTrueArc(arc))
      continue;
    if (facts(arc).data() == step.data())
      return arc;
    if (shapeOf(facts(arc)) != shape)
      continue;
    // Arcs of one shape are the implementation's choices, and their outputs tell them apart.
    int likeness =
        llvm::equal(factsOf(facts(arc), FactKind::Output), factsOf(step, FactKind::Output)) +
        (outputsOf(facts(arc)) == outputsOf(step));
    if (likeness > bestLikeness) {
      best = arc;
      bestLikeness = likeness;
    }
  }
  return best;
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

bool Graph::lacksOnlyTimeOrders() const {
  return !canGrow() && limitations().size() == 1 && source.gaps().contains(Gap::TimeOrders);
}

std::string inputsText(const Graph &graph, const Path &path) {
  std::vector<std::string> steps;
  for (const Arc &arc : llvm::drop_begin(path))
    steps.push_back(stimulusText(graph.model(), graph.facts(arc)));
  return llvm::join(steps, " ");
}

std::string configText(const TransitionSystem &system, Config config) {
  std::vector<std::string> parts = system.stateNames(config);
  for (const VariableValue &variable : system.variables(config)) {
    llvm::ArrayRef<int64_t> scalars = variable.scalars;
    if (scalars.size() <= MaxShownScalars)
      parts.push_back(variable.name + "=" + valueText(system.model(), variable.type, scalars));
    else if (!system.model().harness)
      parts.push_back(variable.name + "=...");
  }
  llvm::append_range(parts, system.queueTexts(config));
  return llvm::join(parts, ", ");
}

} // namespace ambit
