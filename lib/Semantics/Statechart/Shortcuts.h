// The explorer's fast path for run-to-completion statecharts.
//
// Most transitions only move one region and perhaps assign variables. Once such a transition has
// been run in full, its label and its change to the active states are known, and later steps need
// only its guard, its action and a mask. Where those use just a few bits, their outcome for each
// value of the bits is kept too, and then no code runs at all.
#pragma once

#include "Semantics/Statechart/ChartRunner.h"
#include "Semantics/Statechart/InputIndex.h"

namespace ambit {

class Shortcuts {
public:
  Shortcuts(ChartRunner &runner, const SystemOptions &options);

  /// Visits the inputs that trigger a transition of an active state, in declaration order, and adds
  /// the steps that a shortcut gives. `runInFull` adds those of the other inputs.
  void addSteps(Config config, Steps &steps, const LabelTable &labels,
                llvm::function_ref<void(EventId)> runInFull);

private:
  struct Patch {
    uint32_t word = 0;
    Word keep = ~Word{0};
    Word set = 0;
  };
  /// A transition on an input.
  struct Arrow {
    /// Absent until learnt.
    LabelId label;
    CodeId guard, action;
    Patch patch;
    TransitionId transition;
    bool isSimple = false;
    /// Whether the source has no later transition on this input.
    bool isLast = true;

    struct Outcome {
      Word before, after;
      /// Null if no guard holds.
      const Arrow *taken;
    };
    /// Of the first arrow on an input: the bits of one word that the code of them all may use.
    /// Empty if there are others, or too many.
    Word footprint = 0;
    uint32_t footprintWord = 0;
    llvm::SmallVector<Outcome, 0> outcomes;
  };

  bool isSimple(TransitionId id, EventId input) const;
  bool isQuiet(StateId state) const;
  bool hasPlainAction(const Block &action) const;
  void findFootprint(Arrow *first) const;
  bool tryRemembered(Config config, const Arrow &first, Steps &steps) const;
  bool tryGuarded(Config config, Arrow &first, Steps &steps);
  void learn(Arrow *arrow, const Steps &steps, const LabelTable &labels);

  ChartRunner &runner;
  const Model &model;
  const ChartPlan &plan;
  bool allowed = false;
  /// Whether leaving a state and all inside it has no effect but on the active states.
  IdVector<StateId, uint8_t> leavesQuietly;
  std::vector<Arrow> arrows;
  /// An entry's handler is the first of the state's arrows on the input.
  std::optional<InputIndex> inputs;
};

} // namespace ambit
