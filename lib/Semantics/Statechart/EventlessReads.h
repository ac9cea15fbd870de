// What the eventless transitions of each state depend on.
//
// A run to completion ends with none of them enabled. So the next step need only try those for
// which it has changed something.
#pragma once

#include "Semantics/Machine.h"

namespace ambit {

class ChartPlan;

struct EventlessReads {
  /// The bits that the guards read, and those that say whether their sources are active: of this
  /// state, and of all in it, itself included.
  BitSignature own, within;
  /// They must be tried in every step, since they read sensors or events, or a probe reports them.
  bool isVolatile = false, hasVolatileWithin = false;
};

IdVector<StateId, EventlessReads> findEventlessReads(Machine &machine, const ChartPlan &plan,
                                                     const Probes &probes);

} // namespace ambit
