// The stimuli of a model as the inputs of a Mealy machine.
#pragma once

#include "Coverage/Criterion.h"

namespace ambit {

/// Each input with each choice of arguments, or each set of those if inputs may be simultaneous;
/// and last, the step without an input. Absent, with a refusal, if a tester can do more than that
/// to the model, or if they are too many.
std::optional<std::vector<FactList>> alphabetOf(const CoverageSubject &subject);

} // namespace ambit
