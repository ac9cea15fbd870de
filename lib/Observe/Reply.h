// The comparison of replies. A reply is a sequence of Output and OutputArgument facts.
#pragma once

#include "IR/Model.h"
#include "Semantics/Label.h"

namespace ambit {

enum class Agreement {
  None,
  /// The given reply leaves a value unchecked that the allowed one fixes.
  Possible,
  Certain,
};

/// Outputs are ordered only within a port, and an unchecked value stands for any.
Agreement compareReplies(const Model &model, Facts allowed, Facts given);

inline bool mayBeSameReply(const Model &model, Facts a, Facts b) {
  return compareReplies(model, a, b) != Agreement::None;
}

/// For each output of `reply`, the next of `seen` at its port. Absent unless they are the same
/// events.
std::optional<FactList> alignedWith(const Model &model, Facts reply, Facts seen);

/// The same for all orders of outputs that mean the same.
FactList orderedByPort(const Model &model, Facts outputs);

} // namespace ambit
