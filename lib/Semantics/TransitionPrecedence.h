// Which transitions keep another from firing, by being enabled themselves.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// Whether one transition takes precedence over another by where it stands in the chart.
inline bool hasImplicitPriorities(const Model &model) {
  return model.notation == Notation::RunToCompletion;
}

/// Whether two transitions have the same delay or window, or neither has one.
bool sameDelay(const Model &model, const Transition &a, const Transition &b);

class TransitionPrecedence {
public:
  explicit TransitionPrecedence(const Model &model);

  /// The transitions of the same source and trigger that go before this one, or that its `[else]`
  /// stands for the failure of.
  std::vector<TransitionId> rivalsOf(TransitionId id) const;

private:
  const Model &model;
  IdVector<StateId, std::vector<TransitionId>> outgoing;
};

} // namespace ambit
