// Finds a few steps from a configuration that differ in what they do, however many there are.
#pragma once

#include "Search/Guided/StimulusPicker.h"
#include "Semantics/Symbolic/CaseSplitter.h"

namespace ambit {

/// It runs on a system of its own, since nearly every step has a new label, and few are kept.
class StepSampler {
public:
  /// Its system has the configurations and the probes of `original`.
  StepSampler(const TransitionSystem &original, uint64_t seed);

  TransitionSystem &system() { return *scratch; }
  Facts facts(LabelId label) const { return scratch->labels()[label]; }
  /// May forget all labels so far.
  void releaseLabels();
  Work work() const { return pastWork + scratch->work() + splitter.work(); }

  /// Appends the sample. It may ask the complete solver if it `isThorough`, and that has not yet
  /// taken its share of the work.
  void sample(Config config, bool isThorough, Steps &steps);
  /// For each set of transitions that the sample fires, one step at random. It waits only for the
  /// next deadline.
  Steps sampleOneOfEach(Config config);
  /// Finds a step from `config` that does what `original` did elsewhere, if need be with other
  /// values or another wait. Its target lasts until the next call. A `guess` is a stimulus to try
  /// before solving for one.
  struct Step {
    LabelId label;
    Config target;
  };
  std::optional<Step> reenact(Config config, Facts original, Facts guess = {});
  /// The stimulus that comes after those of two steps, if each argument goes on changing as it did.
  /// Empty if one of them cannot do so in `config`.
  FactList extrapolate(Config config, Facts earlier, Facts later);
  /// A step that fires what the last result of `reenact` does, with as many arguments as possible
  /// next to zero. Its target lasts as long.
  Step lessen(Config config, Step step);
  /// As CaseSplitter::sampleCases, where `isThorough` means what it does in `sample`.
  void sampleCases(Valuation first, size_t maxCases, bool isThorough,
                   llvm::function_ref<size_t(Trace &)> run);

  Random random;
  /// Without that, nothing is thorough.
  bool mayAskSolver = true;
  /// The Value facts that it tries to give its steps.
  std::function<bool(Fact)> isSought;

private:
  void invite(Config config);
  void addSteps(Config config, Facts shape, bool isThorough, Steps &steps);
  void addCases(
      Config config, Facts stimulus, bool isThorough, Steps &steps,
      llvm::function_ref<bool()> isEnough = [] { return false; });
  bool isInvited(Facts stimulus) const;

  SystemOptions options;
  std::unique_ptr<TransitionSystem> scratch;
  StimulusPicker picker;
  std::set<Gap> gaps;
  CaseSplitter splitter;
  Invitation invitation;
  Steps tried;
  Work pastWork = 0;
};

/// How nearly a step does what another did.
enum class Likeness { None, FiresAsMuch, SameButForValues };
Likeness likenessOf(Facts step, Facts original);

/// Takes a step again on `system`, and returns the label that this gives it. Absent if the step's
/// stimulus cannot have that outcome there.
std::optional<LabelId> confirmStep(TransitionSystem &system, Config source, Facts step,
                                   Config target);

} // namespace ambit
