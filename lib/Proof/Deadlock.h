// Deadlock as a formula without quantifiers.
#pragma once

#include "Proof/Induction.h"

namespace ambit {

/// Holds in each deadlock, and in as few other configurations as it can manage. It says that some
/// stimuli are all ignored, and adds a stimulus wherever the solver finds that another one moves.
FormulaId describeDeadlock(Induction &induction);

} // namespace ambit
