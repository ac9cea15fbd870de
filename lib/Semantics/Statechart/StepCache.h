// Remembers the steps of each stimulus by the bits that they read.
//
// A stimulus mostly concerns a few regions and variables, so it has far fewer cases than the chart
// has configurations. Each stimulus has a decision tree over the bits that its steps have read, in
// the order that they read them. A leaf has the steps' labels, and the bits that they write.
#pragma once

#include "Semantics/Footprint.h"
#include "Semantics/Steps.h"

namespace ambit {

using StimulusKey = Id<struct StimulusKeyTag>;

class StepCache {
public:
  /// What a stimulus gives: its arcs, and each outcome that starts a timer.
  struct Lists {
    Steps &arcs, &timerStarts;
  };

  explicit StepCache(unsigned words) : tested(words) {}

  StimulusKey addStimulus() { return trees.add({}); }

  /// Appends the steps, if they are known.
  bool recall(StimulusKey stimulus, Config source, Lists lists) {
    Tree &tree = trees[stimulus];
    ++tree.lookups;
    Node node = tree.root;
    while (node.mask != 0)
      node = nodes[node.childFor(source)];
    if (node.first == Node::Unknown)
      return false;
    Word *target = nullptr;
    for (const Patch &patch : llvm::ArrayRef(patches.data() + node.first, node.count)) {
      if (patch.label)
        target = (patch.startsTimer ? lists.timerStarts : lists.arcs).add(patch.label, source);
      target[patch.word] = (source[patch.word] & patch.keep) | patch.set;
    }
    return true;
  }

  /// False once its steps have turned out to repeat too seldom.
  bool isWorthKeeping(StimulusKey stimulus) const { return trees[stimulus].isWorthKeeping; }
  /// For steps that `recall` has just failed to find.
  void remember(StimulusKey stimulus, Config source, const Footprint &footprint, Lists lists);

private:
  /// An inner node tests a few bits of one word.
  struct Node {
    static constexpr uint32_t Unknown = UINT32_MAX;

    /// Of its children, or of a leaf's patches.
    uint32_t first = Unknown;
    union {
      uint16_t word;
      uint16_t count = 0;
    };
    uint8_t shift = 0;
    /// 0 in a leaf.
    uint8_t mask = 0;

    size_t childFor(Config config) const { return first + (config[word] >> shift & mask); }
  };
  /// A change to one word. One with a label begins a step.
  struct Patch {
    LabelId label;
    uint16_t word;
    bool startsTimer;
    Word keep, set;
  };
  struct Tree {
    Node root;
    /// Since the cache was last emptied.
    uint32_t lookups = 0, leaves = 0;
    bool isWorthKeeping = true;
  };

  void addPatches(const Steps &steps, bool startTimers, llvm::ArrayRef<Word> written);
  void makeRoom();

  IdVector<StimulusKey, Tree> trees;
  std::vector<Node> nodes;
  std::vector<Patch> patches;
  /// The bits on the way to a new leaf.
  std::vector<Word> tested;
};

} // namespace ambit
