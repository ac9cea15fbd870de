// Making a suite of runs, and writing it in the chosen format.
#pragma once

#include "Driver/Session.h"
#include "Semantics/Run.h"
#include "Suite/Suite.h"

namespace ambit {

namespace option {
extern const Option AdapterFile;
}

/// For Command::formats.
std::vector<OutputFormat> suiteOutputFormats();

/// A command's `own` options, and those that writeSuite reads.
std::vector<const Option *> withSuiteOutputOptions(std::vector<const Option *> own);

/// Whether the suite is to be written as robustness tests, or as the path list that they are made
/// of.
bool wantsRobustness(const Session &session);

/// Reports each invariant that the run breaks. False if there is one.
bool keepsInvariants(Session &session, TransitionSystem &system, const Run &run);

/// The tests of `runs`, of which the first have the given ids.
Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids = {});

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite);

/// Writes a suite beside the command's result: in the format of the path's extension, or as JSON.
bool saveSuite(Session &session, const std::string &path, const Suite &suite);

} // namespace ambit
