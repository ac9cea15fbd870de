// What the probes record of one transition's guard.
#pragma once

#include "Semantics/Machine.h"

namespace ambit {

/// Each Boundary fact of a guard, with the code that tests for it.
using Boundaries = std::vector<std::pair<Fact, CodeId>>;
Boundaries compileBoundaries(Machine &machine, ExprId guard);

class GuardProbe {
public:
  GuardProbe() = default;
  GuardProbe(Machine &machine, const Probes &probes, TransitionId transition);

  /// Adds a Guard fact, a Boundary fact for each comparison that is at one, and a Value fact for
  /// each equality that nearly holds.
  void note(Machine &machine, bool outcome) const;

private:
  struct Equality {
    /// The truths that the other parts of the guard must have for it to decide.
    std::vector<std::pair<CodeId, bool>> context;
    CodeId sides;
  };

  TransitionId transition;
  std::vector<CodeId> clauses;
  Boundaries boundaries;
  std::vector<Equality> equalities;
};

} // namespace ambit
