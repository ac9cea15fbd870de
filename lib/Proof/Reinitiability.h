// Whether a model can always come back to its start, where there is no whole graph to tell.
#pragma once

#include "Proof/Induction.h"

namespace ambit {

/// Whether it is proved that no run leads from `config` to a start: every start gives some part one
/// value, `config` has another, and no step brings that one back.
bool provesNoReturn(Induction &induction, Config start, Config config);

/// Whether it is proved that some run leads from each reachable configuration to `start`.
bool provesReturn(Induction &induction, Config start);

} // namespace ambit
