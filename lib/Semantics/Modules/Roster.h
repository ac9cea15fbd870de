// The instances of each body that criteria tell apart.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

struct RosterEntry {
  /// Absent for the last entry of a body, if that stands for all that transitions create. How many
  /// of those there are depends on the run.
  InstancePathId path;
  /// `instance window[2]`, or `a later instance`.
  std::string text;
};
using Roster = IdVector<BodyId, std::vector<RosterEntry>>;

/// Without the tester's instances. Empty for a model that is no system of modules.
Roster rosterOf(TransitionSystem &system);

} // namespace ambit
