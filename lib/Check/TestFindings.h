// What makes tests worthless, though they replay on their model.
#pragma once

#include "Check/Findings.h"

namespace ambit {

/// For each invariant or property that a run breaks, the shortest beginning of a run that does. The
/// first runs have the given ids, and the others are known by their numbers.
std::vector<Finding> brokenClaims(TransitionSystem &system, llvm::ArrayRef<Run> runs,
                                  llvm::ArrayRef<std::string> ids);

inline bool hasClaims(const Model &model) {
  return !model.invariants.empty() || !model.properties.empty();
}

/// If not, a program that does nothing gives every expected reply.
bool mayGiveOutput(const Model &model);

} // namespace ambit
