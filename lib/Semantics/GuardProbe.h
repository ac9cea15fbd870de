// What the probes record of one transition's guard.
#pragma once

#include "Semantics/Machine.h"

namespace ambit {

class GuardProbe {
public:
  GuardProbe() = default;
  GuardProbe(Machine &machine, const Probes &probes, TransitionId transition);

  /// Adds a Guard fact, and a Boundary fact for each comparison that is at one.
  void note(Machine &machine, bool outcome) const;

private:
  TransitionId transition;
  std::vector<CodeId> clauses;
  std::vector<std::pair<Fact, CodeId>> boundaries;
};

} // namespace ambit
