// Lists the arcs that leave a statechart's configuration. Most come from a StepCache.
#pragma once

#include "Semantics/ArcMerger.h"
#include "Semantics/Statechart/InputIndex.h"
#include "Semantics/Statechart/OutcomeCollector.h"
#include "Semantics/Statechart/StepCache.h"
#include "Semantics/Symbolic/CaseSplitter.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

class ChartSuccessors {
public:
  /// The rest are parts of `system`.
  ChartSuccessors(const TransitionSystem &system, ChartRunner &runner, InputIndex &inputs,
                  LabelTable &labels, std::set<Gap> &gaps);

  void add(Config config, Steps &steps);
  Work work() const { return splitter.work(); }

private:
  struct Stimulus {
    Facts facts;
    /// Its inputs come without their arguments.
    bool needsArguments = false;
    /// Where its arguments rule transitions out: the states that may still take it.
    std::optional<StateOrders> takers;
  };
  /// Stimuli that differ only in their arguments.
  using Family = IdRange<StimulusKey>;

  // ChartSuccessors.cpp
  StimulusKey addStimulus(Facts facts);
  /// Facts after those of the stimulus keep apart what the footprint does not.
  StimulusKey keyFor(Facts facts);
  Family addFamily(EventId input);
  Family familyOf(EventId input) {
    Family &family = inputFamilies[input];
    return family.empty() ? family = addFamily(input) : family;
  }
  llvm::ArrayRef<Family> familiesOfConfig();
  StateOrders findTakers(Facts stimulus);

  void addInputSteps(Config config, Steps &steps);
  void addArcs(Family family, Config config, Steps &steps);
  void addArcs(StimulusKey stimulus, Config config, Steps &steps) {
    if (!cache.recall(stimulus, config, {steps, timerStarts}))
      runAndRemember(stimulus, config, steps);
  }
  void runAndRemember(StimulusKey key, Config config, Steps &steps);
  /// Fills in `newArcs` and `newTimerStarts`, over all values that are free. False if a limit has
  /// left any out.
  bool run(const Stimulus &stimulus, Config config);
  bool runWith(const Stimulus &stimulus, Config config, Trace *trace);
  void limitOpaqueValues(Steps &steps, size_t first);

  // WaitSuccessors.cpp
  void addWaits(Config config, Steps &steps);
  void addUntimedWaits(Config config, Steps &steps);
  void adaptToWindows(Config config, llvm::SmallVectorImpl<int64_t> &lengths);
  void addWait(Config config, int64_t wait, Steps &steps);
  /// The label of a wait that does at its end what `instant` does.
  LabelId afterWait(LabelId instant, int64_t wait);

  const TransitionSystem &system;
  const SystemOptions &options;
  ChartRunner &runner;
  Machine &machine;
  const ChartPlan &plan;
  InputIndex &inputs;
  LabelTable &labels;
  std::set<Gap> &gaps;

  OutcomeCollector collector;
  CaseSplitter splitter;
  /// Over the cases that the splitter finds, and over arguments that are listed.
  ArcMerger caseMerger, valueMerger;
  StepCache cache;
  Footprint footprint;

  LabelTable keyFacts;
  IdVector<StimulusKey, Stimulus> stimuli;
  IdVector<EventId, uint8_t> isListed;
  IdVector<EventId, Family> inputFamilies;
  /// By InputIndex::signature.
  StepSet signatures;
  std::vector<std::vector<Family>> familiesBySignature;
  size_t familyCount = 0;

  Steps outcomes, valueArcs, newArcs, newTimerStarts;
  /// Of the configuration in hand. Each label is one of `startedClocks`.
  Steps timerStarts;
  LabelTable startedClocks;
  size_t runs = 0;
  bool hasFreeValues = false;
  /// Until then, the steps of a configuration do not look at the clock.
  Work unwatchedWork = 0;

  PartialWaits partialWaits;
  std::vector<Interval> clocks;
  PackedConfig elapsed;
  LabelId emptyWait;
  llvm::DenseMap<std::pair<uint32_t, int64_t>, LabelId> waitLabels;
};

} // namespace ambit
