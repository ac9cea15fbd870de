// A deterministic model as a Mealy machine, whose states are the configurations in which it waits
// for a stimulus, and whose outputs are its whole replies.
#pragma once

#include "Coverage/Complete/Mealy.h"
#include "Coverage/Criterion.h"

namespace ambit {

class MealyView {
public:
  /// The subject's graph must be whole. The step without an input leaves the alphabet if it never
  /// does anything. Absent, with a refusal, if the model is no such machine, and without one if the
  /// budget runs out.
  static std::optional<MealyView> of(const CoverageSubject &subject,
                                     std::vector<FactList> alphabet);

  const mealy::Machine &machine() const { return states; }
  Facts stimulus(mealy::Input input) const { return alphabet[input.index]; }
  bool hasOutputs() const { return givesOutput; }

  /// The run that the inputs make.
  Path pathOf(const mealy::Sequence &inputs) const;
  /// How many inputs surely fit into a run of that many steps, since a reply may take several.
  uint64_t inputsWithin(uint64_t steps) const;
  /// The inputs of a run, as far as they are in the alphabet and their replies are whole.
  mealy::Sequence inputsOf(const Walk &walk) const;

private:
  class Builder;

  MealyView(const Graph &graph, std::vector<FactList> stimuli);

  llvm::ArrayRef<Arc> stepsOf(mealy::State state, mealy::Input input) const {
    return turns[states.indexOf(state, input)];
  }

  const Graph &graph;
  std::vector<FactList> alphabet;
  std::map<FactList, mealy::Input> inputOfStimulus;
  mealy::Machine states;
  /// The steps of the start, and of each transition.
  using TurnSteps = llvm::SmallVector<Arc, 1>;
  TurnSteps start;
  std::vector<TurnSteps> turns;
  bool givesOutput = false;
};

} // namespace ambit
