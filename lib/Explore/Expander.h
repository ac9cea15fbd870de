// Works out the steps of nodes without changing the graph, so that several threads can do it.
#pragma once

#include "Explore/ConfigTable.h"

namespace ambit {

/// Also stands for the ignored steps and variants that probes ask for; see LabelTable::isArc.
struct Arc {
  NodeId target;
  LabelId label;
};

class Expander;

/// The steps of consecutive nodes, with the labels of the system that made them. Threads fill
/// neighbouring ones, which must not share a cache line.
struct alignas(64) Expansion {
  struct Node {
    /// Where its entries end in each list.
    uint32_t arcsEnd, strangersEnd, labelsEnd;
    uint32_t trueArcs, cutOff;
    bool moves;
  };
  /// An arc whose target was not in the table.
  struct Stranger {
    uint32_t arc, hash;
    LabelId label;
  };

  Expander *maker = nullptr;
  std::vector<Node> nodes;
  /// Empty unless arcs are kept.
  std::vector<Arc> arcs;
  std::vector<Stranger> strangers;
  std::vector<Word> strangerWords;
  /// Those that the maker has not used before, faults included.
  std::vector<LabelId> newLabels;
  /// The maker's gaps after each node that has added to them.
  std::vector<std::pair<NodeId, Gap>> gaps;
};

class alignas(64) Expander {
public:
  Expander(TransitionSystem &system, const ConfigTable &configs, bool keepsArcs)
      : system(system), configs(configs), keepsArcs(keepsArcs), steps(system.words()) {}

  /// Expands `nodes`, or only the first of them once they have `enoughSteps`. Returns the steps.
  size_t expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result);

  TransitionSystem &system;
  /// For each of the system's labels, the graph's. Whoever takes an Expansion fills it in.
  IdVector<LabelId, LabelId> graphLabels;

private:
  void lookUp(Expansion &result);

  const ConfigTable &configs;
  bool keepsArcs;
  Steps steps;
  std::vector<uint32_t> stepsEnds;
  std::vector<uint32_t> hashes;
  IdVector<LabelId, uint8_t> isUsed;
  size_t gapsTold = 0;
};

} // namespace ambit
