// Which transitions of a synchronous step rule each other out.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

/// A set of transitions. Two conflict if they have one source, or if one leaves a state that the
/// other leaves or starts from. Each operation costs the depth of the chart, however wide it is.
class Claims {
public:
  Claims(const Model &model, const ChartPlan &plan)
      : model(model), plan(plan), counts(model.states.size()) {}

  void add(TransitionId id) { count(id, 1); }
  void remove(TransitionId id) { count(id, -1); }

  /// Every transition conflicts with itself.
  bool conflictsWith(TransitionId id) const {
    StateId domain = plan[id].domain;
    if (counts[model[id].source].sources != 0 || (domain && counts[domain].movesBelow != 0))
      return true;
    for (StateId above = stageOf(id); above; above = plan[above].parent)
      if (counts[above].domains != 0)
        return true;
    return false;
  }

private:
  /// Of the members that start from a state, have it as their domain, or move something below it.
  struct Counts {
    int sources = 0, domains = 0, movesBelow = 0;
  };

  /// The innermost state below which it moves. An internal transition counts as its source's move.
  StateId stageOf(TransitionId id) const {
    return plan[id].domain ? plan[id].domain : plan[model[id].source].parent;
  }

  void count(TransitionId id, int change) {
    counts[model[id].source].sources += change;
    if (StateId domain = plan[id].domain)
      counts[domain].domains += change;
    for (StateId above = stageOf(id); above; above = plan[above].parent)
      counts[above].movesBelow += change;
  }

  const Model &model;
  const ChartPlan &plan;
  IdVector<StateId, Counts> counts;
};

} // namespace ambit
