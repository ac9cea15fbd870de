// Inputs that no test may send, and so no criterion asks for.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// Whether an assumption rules out the input, whatever else holds, while the state is active.
bool isNeverSentIn(const Model &model, EventId input, StateId state);

} // namespace ambit
