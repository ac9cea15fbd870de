// Works out the steps of nodes without changing the graph, so that several threads can do it.
#pragma once

#include "Explore/ConfigTable.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Also stands for the ignored steps and variants that probes ask for; see LabelTable::isArc.
struct Arc {
  NodeId target;
  LabelId label;
};

class Expander;

/// The targets that an expander has met in one round, and that the table lacked.
struct alignas(64) PendingTargets {
  /// Until such a target has a node, an arc names it by its number with this bit set.
  static constexpr uint32_t Flag = 1U << 31;

  NodeId resolve(NodeId target) const {
    return target.index & Flag ? nodes[target.index & ~Flag] : target;
  }

  std::vector<Word> words;
  /// Whoever takes the round's results fills these in.
  std::vector<NodeId> nodes;
};

/// The steps of consecutive nodes, with the labels of the system that made them. Threads fill
/// neighbouring ones, which must not share a cache line.
struct alignas(64) Expansion {
  struct Node {
    /// Where its entries end in those lists.
    uint32_t arcsEnd, discoveriesEnd;
    uint32_t trueArcs, cutOff;
    bool moves;
  };
  /// The first arc to the round's next pending target.
  struct Discovery {
    uint32_t arc, hash;
    bool isTrueArc;
  };

  Expander *maker = nullptr;
  PendingTargets *pending = nullptr;
  std::vector<Node> nodes;
  /// Empty unless arcs are kept.
  std::vector<Arc> arcs;
  std::vector<Discovery> discoveries;
  /// Those that the maker has not used before, faults included, each with its first node.
  std::vector<std::pair<NodeId, LabelId>> newLabels;
  /// The maker's gaps after each node that has added to them.
  std::vector<std::pair<NodeId, Gap>> gaps;
};

class alignas(64) Expander {
public:
  Expander(const Expander &) = delete;
  Expander(TransitionSystem &system, const ConfigTable &configs, bool keepsArcs)
      : system(system), configs(configs), keepsArcs(keepsArcs), steps(system.words()) {}

  /// Keeps the pending targets of the last round, but no earlier ones. A round that `isLong` meets
  /// the same ones often.
  void beginRound(bool isLong);
  /// Expands `nodes`, or only the first of them once they have `enoughSteps` or the system is
  /// overworked. Returns the steps.
  size_t expand(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result);

  TransitionSystem &system;
  /// For each of the system's labels, the graph's. Whoever takes an Expansion fills it in.
  IdVector<LabelId, LabelId> graphLabels;

private:
  enum class LabelUse : uint8_t { NotYet, TrueArc, Other };

  void listSteps(IdRange<NodeId> nodes, size_t enoughSteps, Expansion &result);
  void sortOut(NodeId first, Expansion &result);
  /// For a step whose label is new or no true arc's. Says if it has a target.
  bool noteLabel(LabelId label, NodeId source, Expansion::Node &node, Expansion &result);
  uint32_t &recentFor(uint32_t hash);
  NodeId makePending(uint32_t step, uint32_t ofEarlierNodes, Expansion &result);

  std::array<PendingTargets, 2> rounds;
  PendingTargets *pending = rounds.data();
  const ConfigTable &configs;
  bool keepsArcs;
  Steps steps;
  std::vector<uint32_t> stepsEnds;
  std::vector<uint32_t> hashes;
  std::vector<NodeId> targets;
  IdVector<LabelId, LabelUse> labelUses;
  size_t gapsTold = 0;
  uint32_t pendingCount = 0;
  /// By hash, a pending target that may be the same. A miss only costs the graph a lookup.
  std::vector<uint32_t> recent;
};

} // namespace ambit
