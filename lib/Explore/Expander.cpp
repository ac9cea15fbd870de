#include "Explore/Expander.h"

namespace ambit {
namespace {

constexpr unsigned RecentBits = 16;

} // namespace

inline uint32_t &Expander::recentFor(uint32_t hash) { return recent[hash >> (32 - RecentBits)]; }

void Expander::beginRound(bool isLong) {
  round = &rounds[round == rounds.data()];
  round->words.clear();
  strangerCount = 0;
  round->nodes.clear();
  recent.resize(isLong ? 1 << RecentBits : 0);
}

size_t Expander::expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result) {
  result.maker = this;
  result.round = round;
  result.arcs.clear();
  result.strangers.clear();
  result.echoes.clear();
  result.newLabels.clear();
  result.gaps.clear();
  steps.clear();
  stepsEnds.clear();
  // All targets are asked for before the first is looked at, so that their cache misses overlap.
  for (NodeId node : nodes) {
    size_t first = steps.size();
    system.successors(configs[node], steps);
    if (system.isOverworked()) {
      steps.truncate(first);
      break;
    }
    stepsEnds.push_back(steps.size());
    if (std::exchange(gapsTold, system.gaps().size()) != system.gaps().size())
      for (Gap gap : system.gaps())
        result.gaps.emplace_back(node, gap);
    if (hashes.size() < steps.size())
      hashes.resize(2 * steps.size());
    for (size_t step = first, end = steps.size(); step < end; ++step) {
      uint32_t hash = hashes[step] = configs.hash(steps.target(step));
      configs.prefetch(hash);
      if (!recent.empty())
        __builtin_prefetch(&recentFor(hash));
    }
    if (steps.size() >= enoughSteps)
      break;
  }
  if (!recent.empty())
    for (uint32_t hash : llvm::ArrayRef(hashes).take_front(steps.size()))
      __builtin_prefetch(round->words.data() +
                         std::min(recentFor(hash), strangerCount) * size_t{system.words()});
  if (configs.isWide())
    for (uint32_t hash : llvm::ArrayRef(hashes).take_front(steps.size()))
      configs.prefetchWords(hash);
  lookUp(result);
  return steps.size();
}

inline void Expander::addStranger(uint32_t step, uint32_t ofEarlierNodes, Expansion &result) {
  auto arc = static_cast<uint32_t>(result.arcs.size());
  if (!recent.empty()) {
    uint32_t &met = recentFor(hashes[step]);
    if (met < ofEarlierNodes &&
        areSame(&round->words[size_t{met} * system.words()], steps.target(step), system.words())) {
      if (keepsArcs)
        result.echoes.push_back({arc, met});
      return;
    }
    met = strangerCount;
  }
  ++strangerCount;
  result.strangers.push_back({arc, hashes[step], system.labels().isArc(steps.label(step))});
  for (Word word : steps.targetWords(step))
    round->words.push_back(word);
}

void Expander::lookUp(Expansion &result) {
  const LabelTable &labels = system.labels();
  if (isUsed.size() < labels.size())
    isUsed.resize(2 * labels.size());
  result.nodes.assign(stepsEnds.size(), {});
  uint32_t step = 0;
  for (auto [node, end] : llvm::zip(result.nodes, stepsEnds)) {
    uint32_t trueArcs = 0;
    uint32_t earlierStrangers = strangerCount;
    for (; step < end; ++step) {
      LabelId label = steps.label(step);
      if (!isUsed[label]) {
        isUsed[label] = true;
        result.newLabels.push_back(label);
      }
      if (labels.isArc(label)) {
        ++trueArcs;
      } else {
        node.moves |= !labels.isIgnored(label);
        if (const Fault *fault = labels.fault(label)) {
          node.cutOff += fault->kind == FaultKind::Bound;
          continue;
        }
      }
      NodeId target = configs.find(steps.target(step), hashes[step]);
      if (!target)
        addStranger(step, earlierStrangers, result);
      if (keepsArcs)
        result.arcs.push_back({target, label});
    }
    node.arcsEnd = result.arcs.size();
    node.strangersEnd = result.strangers.size();
    node.echoesEnd = result.echoes.size();
    node.labelsEnd = result.newLabels.size();
    node.trueArcs = trueArcs;
    node.moves |= trueArcs != 0;
  }
}

} // namespace ambit
