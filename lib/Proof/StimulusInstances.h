// Turns one solved step into a statement about all configurations in which such a step works.
#pragma once

#include "Proof/StepRelation.h"

namespace ambit {

/// The values of variables in a solution.
using Solution = std::map<FormulaId, int64_t>;

/// Where `truth` holds with the solution's stimulus and choices. Besides its own value, an argument
/// is tried as each of a few variables that equal it, and a wait as each such timer.
FormulaList holdsByStimulus(const StepRelation &relation, FormulaSolver &solver, FormulaId truth,
                            const Solution &solution);

} // namespace ambit
