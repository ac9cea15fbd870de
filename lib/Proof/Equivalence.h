// Proves that a mutant of a statechart behaves as the model does.
#pragma once

#include "Proof/Prover.h"

namespace ambit {

/// Whether the mutant answers every stimulus as the model does, in each reachable configuration,
/// and keeps the same values wherever a later answer depends on them. It may take so much `work`.
/// False proves nothing. Steps that a queue's bound cuts off in the model do not count.
bool provesEquivalent(const Model &model, const Model &mutant, const SystemOptions &options,
                      bool seesStates, Work work);

} // namespace ambit
