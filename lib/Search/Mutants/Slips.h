// Lengthens a suite until the effects of its steps show in outputs. That is judged by mutants which
// stand for the slips that programmers make. It does what it can, and claims nothing.
#pragma once

#include "Search/Mutants/KillingSuite.h"

namespace ambit {

/// The runs are of `system`. `timerFaults` are those that they kill already, if they can.
void addRunsAgainstSlips(Seeds &seeds, llvm::ArrayRef<Mutant> timerFaults, Work allowance, const KillingOptions &options,
                         TransitionSystem &system, std::vector<Run> &runs);

} // namespace ambit
