#include "Explore/Expander.h"

namespace ambit {
namespace {

constexpr unsigned RecentBits = 16;

} // namespace

inline uint32_t &Expander::recentFor(uint32_t hash) { return recent[hash >> (32 - RecentBits)]; }

void Expander::beginRound(bool isLong) {
  pending = &rounds[pending == rounds.data()];
  pending->words.clear();
  pending->nodes.clear();
  pendingCount = 0;
  recent.resize(isLong ? 1 << RecentBits : 0);
}

size_t Expander::expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result) {
  result.maker = this;
  result.pending = pending;
  result.arcs.clear();
  result.discoveries.clear();
  result.newLabels.clear();
  result.gaps.clear();
  listSteps(nodes, enoughSteps, result);
  targets.resize(hashes.size());
  configs.findAll(steps, hashes.data(), targets.data());
  sortOut(NodeId(nodes.first), result);
  return steps.size();
}

/// All targets are asked for before the first is looked at, so that their cache misses overlap.
void Expander::listSteps(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result) {
  steps.clear();
  stepsEnds.clear();
  for (NodeId node : nodes) {
    size_t first = steps.size();
    system.successors(configs[node], steps);
    if (system.isOverworked())
      return steps.truncate(first);
    stepsEnds.push_back(steps.size());
    if (std::exchange(gapsTold, system.gaps().size()) != system.gaps().size())
      for (Gap gap : system.gaps())
        result.gaps.emplace_back(node, gap);
    if (hashes.size() < steps.size())
      hashes.resize(2 * steps.size());
    for (size_t step = first, end = steps.size(); step < end; ++step)
      configs.prefetch(hashes[step] = configs.hash(steps.target(step)));
    if (steps.size() >= enoughSteps)
      return;
  }
}

inline NodeId Expander::makePending(uint32_t step, uint32_t ofEarlierNodes, Expansion &result) {
  if (!recent.empty()) {
    uint32_t &met = recentFor(hashes[step]);
    if (met < ofEarlierNodes &&
        areSame(&pending->words[size_t{met} * system.words()], steps.target(step), system.words()))
      return NodeId(PendingTargets::Flag | met);
    met = pendingCount;
  }
  result.discoveries.push_back({static_cast<uint32_t>(result.arcs.size()), hashes[step],
                                labelUses[steps.label(step)] == LabelUse::TrueArc});
  for (Word word : steps.targetWords(step))
    pending->words.push_back(word);
  return NodeId(PendingTargets::Flag | pendingCount++);
}

bool Expander::noteLabel(LabelId label, NodeId source, Expansion::Node &node, Expansion &result) {
  const LabelTable &labels = system.labels();
  if (labelUses[label] == LabelUse::NotYet) {
    labelUses[label] = labels.isArc(label) ? LabelUse::TrueArc : LabelUse::Other;
    result.newLabels.emplace_back(source, label);
  }
  const Fault *fault = labels.fault(label);
  node.trueArcs -= !labels.isArc(label);
  node.moves |= !labels.isIgnored(label);
  node.cutOff += fault && fault->kind == FaultKind::Bound;
  return !fault;
}

void Expander::sortOut(NodeId first, Expansion &result) {
  if (labelUses.size() < system.labels().size())
    labelUses.resize(2 * system.labels().size());
  result.nodes.resize(stepsEnds.size());
  uint32_t step = 0;
  for (uint32_t position = 0; position < stepsEnds.size(); ++position) {
    uint32_t end = stepsEnds[position], earlierPending = pendingCount;
    Expansion::Node &node = result.nodes[position] = {.trueArcs = end - step};
    for (; step < end; ++step) {
      LabelId label = steps.label(step);
      if (labelUses[label] != LabelUse::TrueArc &&
          !noteLabel(label, NodeId(first.index + position), node, result))
        continue;
      NodeId target = targets[step] ? targets[step] : makePending(step, earlierPending, result);
      if (keepsArcs)
        result.arcs.push_back({target, label});
    }
    node.arcsEnd = result.arcs.size();
    node.discoveriesEnd = result.discoveries.size();
    node.moves |= node.trueArcs != 0;
  }
}

} // namespace ambit
