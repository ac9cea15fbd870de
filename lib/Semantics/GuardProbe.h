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

  /// Adds a Guard fact, and a Boundary fact for each comparison that is at one.
  void note(Machine &machine, bool outcome) const;

private:
  TransitionId transition;
  std::vector<CodeId> clauses;
  Boundaries boundaries;
};

} // namespace ambit
