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

/// The configurations that an expander has met in one round and the table lacked.
struct alignas(64) Strangers {
  std::vector<Word> words;
  /// Whoever takes the round's results fills these in.
  std::vector<NodeId> nodes;
};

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
  Strangers *round = nullptr;
  std::vector<Node> nodes;
  /// Empty unless arcs are kept.
  std::vector<Arc> arcs;
  std::vector<Echo> echoes;
  /// They are numbered through the round.
  std::vector<Stranger> strangers;
  /// Those that the maker has not used before, faults included.
  std::vector<LabelId> newLabels;
  /// The maker's gaps after each node that has added to them.
  std::vector<std::pair<NodeId, Gap>> gaps;
};

class alignas(64) Expander {
public:
  Expander(const Expander &) = delete;
  Expander(TransitionSystem &system, const ConfigTable &configs, bool keepsArcs)
      : system(system), configs(configs), keepsArcs(keepsArcs), steps(system.words()) {}

  /// Keeps the strangers of the last round, but no earlier ones. A round that `isLong` meets the
  /// same strangers often.
  void beginRound(bool isLong);
  /// Expands `nodes`, or only the first of them once they have `enoughSteps` or the system is
  /// overworked. Returns the steps.
  size_t expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result);

  TransitionSystem &system;
  /// For each of the system's labels, the graph's. Whoever takes an Expansion fills it in.
  IdVector<LabelId, LabelId> graphLabels;

private:
  uint32_t &recentFor(uint32_t hash);
  void lookUp(Expansion &result);
  void addStranger(uint32_t step, uint32_t ofEarlierNodes, Expansion &result);

  std::array<Strangers, 2> rounds;
  Strangers *round = rounds.data();
  const ConfigTable &configs;
  bool keepsArcs;
  Steps steps;
  std::vector<uint32_t> stepsEnds;
  std::vector<uint32_t> hashes;
  IdVector<LabelId, uint8_t> isUsed;
  size_t gapsTold = 0;
  uint32_t strangerCount = 0;
  /// By hash, a stranger that may be the same. A miss only costs the graph a lookup.
  std::vector<uint32_t> recent;
};

} // namespace ambit
