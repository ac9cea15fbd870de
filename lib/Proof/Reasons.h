// Says why no run shows a sign.
#pragma once

#include "Proof/Prover.h"

namespace ambit {

/// The clause that can never hold, and the lemmas that prevent it. Empty if the prover cannot show
/// that the sign is impossible.
std::string reasonAgainst(Prover &prover, const Sign &sign);

} // namespace ambit
