// Witnesses for requirements that depend on wide values stored in earlier steps.
//
// The graph holds only a sample of such values. So a path of the graph is run again with all its
// arguments and sensors left open, and the solver looks for values that take it elsewhere.
#pragma once

#include "Search/Objective.h"

namespace ambit {

/// Runs that meet some of the monitor's requirements that are still unknown. Each has been run on
/// the evaluator with its concrete values.
std::vector<Run> findSolverWitnesses(Objective &objective, Objective::Part &part);

} // namespace ambit
