// What makes tests worthless, though they replay on their model.
#pragma once

#include "Check/Findings.h"

namespace ambit {

/// For each invariant that a run breaks, the shortest beginning of a run that does. The first
/// runs have the given ids, and the others are known by their numbers.
std::vector<Finding> brokenInvariants(TransitionSystem &system, llvm::ArrayRef<Run> runs,
                                      llvm::ArrayRef<std::string> ids);

/// If not, a program that does nothing gives every expected reply.
bool mayGiveOutput(const Model &model);

} // namespace ambit
