// Which states and transitions some runs cover, whatever criteria they were made for.
#pragma once

#include "Search/Score.h"

namespace ambit {

class ElementScores {
public:
  /// The parts of `elements` are all-states, all-transitions and, if it applies, all-properties.
  ElementScores(Objective &elements, llvm::ArrayRef<Run> runs);

  /// One requirement for each instance of its body, and none if no test is asked to cover it.
  const Tally &tallyOf(StateId id) const { return states[id]; }
  const Tally &tallyOf(TransitionId id) const { return transitions[id]; }
  /// The best among its instances.
  Status of(TransitionId id) const;
  /// The best among the ways to exercise it.
  Status of(PropertyId id) const;
  Status of(const Invariant &invariant) const;
  uint64_t stateCount() const { return scores.front().tally.requirements; }

private:
  const Model &model;
  std::vector<Score> scores;
  IdVector<StateId, Tally> states;
  IdVector<TransitionId, Tally> transitions;
};

} // namespace ambit
