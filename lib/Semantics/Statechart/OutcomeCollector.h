// Runs a statechart's step with each sequence of choices, and lists the outcomes.
#pragma once

#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {

class OutcomeCollector {
public:
  /// Of one stimulus, and of the sets of inputs tried in one configuration.
  static constexpr size_t MaxOutcomes = 1 << 16;

  OutcomeCollector(ChartRunner &runner, LabelTable &labels, std::set<Gap> &gaps)
      : runner(runner), labels(labels), gaps(gaps), grace(runner.options.budget) {}

  /// Before the steps of a configuration, or the outcomes of a stimulus.
  void restartGracePeriod() { grace.restart(); }
  /// Notes a gap if it may not.
  bool mayContinue(size_t runs = 0);

  /// Adds each outcome of `run` once. `source` is null at the start. Returns false if a limit has
  /// cut a step short, or left some out.
  bool collect(Config source, Steps &steps, llvm::function_ref<void()> run,
               bool keepsRepeats = false);

private:
  ChartRunner &runner;
  LabelTable &labels;
  std::set<Gap> &gaps;
  GracePeriod grace;
};

} // namespace ambit
