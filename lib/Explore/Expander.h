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
    uint32_t arcsEnd, strangersEnd, echoesEnd, labelsEnd;
    uint32_t trueArcs, cutOff;
    bool moves;
  };
  /// An arc whose target was not in the table.
  struct Stranger {
    uint32_t arc, hash;
    bool isTrueArc;
  };
  /// An arc to a stranger of an earlier node in the maker's round.
  struct Echo {
    uint32_t arc, stranger;
  };

  Expander *maker = nullptr;
  std::vector<Node> nodes;
  /// Empty unless arcs are kept.
  std::vector<Arc> arcs;
  std::vector<Echo> echoes;
  /// The maker numbers them through its round, and has their words.
  std::vector<Stranger> strangers;
  /// Those that the maker has not used before, faults included.
  std::vector<LabelId> newLabels;
  /// The maker's gaps after each node that has added to them.
  std::vector<std::pair<NodeId, Gap>> gaps;
};

class alignas(64) Expander {
public:
  Expander(TransitionSystem &system, const ConfigTable &configs, bool keepsArcs)
      : system(system), configs(configs), keepsArcs(keepsArcs), steps(system.words()) {}

  /// The table has taken all results so far. A round that `isLong` meets the same strangers often.
  void beginRound(bool isLong);
  /// Expands `nodes`, or only the first of them once they have `enoughSteps`. Returns the steps.
  size_t expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result);

  Config stranger(size_t number) const { return &strangerWords[number * system.words()]; }

  TransitionSystem &system;
  /// The graph's names for the system's labels and this round's strangers. Whoever takes an
  /// Expansion fills them in.
  IdVector<LabelId, LabelId> graphLabels;
  std::vector<NodeId> graphNodes;

private:
  void lookUp(Expansion &result);
  void addStranger(uint32_t step, uint32_t ofEarlierNodes, Expansion &result);

  const ConfigTable &configs;
  bool keepsArcs;
  Steps steps;
  std::vector<uint32_t> stepsEnds;
  std::vector<uint32_t> hashes;
  IdVector<LabelId, uint8_t> isUsed;
  size_t gapsTold = 0;
  std::vector<Word> strangerWords;
  uint32_t strangerCount = 0;
  /// By hash, a stranger that may be the same. A miss only costs the graph a lookup.
  std::vector<uint32_t> recent;
};

} // namespace ambit
