// Says what each test of a suite is for.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

/// Whether an id is one that Ambit has made from a test's stimuli, and not a name.
bool followsFromStimuli(llvm::StringRef id);

/// A title names what only its run does. The first runs have the given ids. One with a name is
/// taken by itself, since results are matched to it by its title, in whatever suite.
std::vector<std::string> titlesOf(const TransitionSystem &system, llvm::ArrayRef<Run> runs,
                                  llvm::ArrayRef<std::string> ids = {});

} // namespace ambit
