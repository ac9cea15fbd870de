#include "Explore/Expander.h"

namespace ambit {

size_t Expander::expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result) {
  result.maker = this;
  result.arcs.clear();
  result.strangers.clear();
  result.strangerWords.clear();
  result.newLabels.clear();
  result.gaps.clear();
  steps.clear();
  stepsEnds.clear();
  // All targets are asked for before the first is looked at, so that their cache misses overlap.
  for (NodeId node : nodes) {
    size_t first = steps.size();
    system.successors(configs[node], steps);
    stepsEnds.push_back(steps.size());
    if (std::exchange(gapsTold, system.gaps().size()) != system.gaps().size())
      for (Gap gap : system.gaps())
        result.gaps.emplace_back(node, gap);
    if (hashes.size() < steps.size())
      hashes.resize(2 * steps.size());
    for (size_t step = first, end = steps.size(); step < end; ++step)
      configs.prefetch(hashes[step] = configs.hash(steps.target(step)));
    if (steps.size() >= enoughSteps)
      break;
  }
  lookUp(result);
  return steps.size();
}

void Expander::lookUp(Expansion &result) {
  const LabelTable &labels = system.labels();
  if (isUsed.size() < labels.size())
    isUsed.resize(2 * labels.size());
  result.nodes.assign(stepsEnds.size(), {});
  uint32_t step = 0;
  for (auto [node, end] : llvm::zip(result.nodes, stepsEnds)) {
    uint32_t trueArcs = 0;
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
      if (!target) {
        result.strangers.push_back(
            {static_cast<uint32_t>(result.arcs.size()), hashes[step], label});
        for (Word word : steps.targetWords(step))
          result.strangerWords.push_back(word);
      }
      if (keepsArcs)
        result.arcs.push_back({target, label});
    }
    node.arcsEnd = result.arcs.size();
    node.strangersEnd = result.strangers.size();
    node.labelsEnd = result.newLabels.size();
    node.trueArcs = trueArcs;
    node.moves |= trueArcs != 0;
  }
}

} // namespace ambit
