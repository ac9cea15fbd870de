// Making a suite of runs, and writing it in the chosen format.
#pragma once

#include "Driver/Session.h"
#include "Semantics/Run.h"
#include "Suite/Suite.h"

namespace ambit {

namespace option {
extern const Option AdapterFile, NoLineNumbers;
}

/// For Command::formats.
std::vector<OutputFormat> suiteOutputFormats();

/// A command's `own` options, and those that writeSuite reads.
std::vector<const Option *> withSuiteOutputOptions(std::vector<const Option *> own);

/// The format of a suite that is saved beside a command's result, unless its extension tells
/// another.
inline constexpr std::string_view SavedSuiteFormat = "json";

/// Whether the suite is to be written as robustness tests, or as the path list that they are made
/// of.
bool wantsRobustness(const Invocation &invocation);

/// The further files that are written if this output option gets a suite.
std::vector<std::string> companionsOf(const Invocation &invocation, const Option &output,
                                      const Model &model);

/// Reports each invariant or property that a test breaks, which makes a finding of `status`. The
/// first runs have the given ids.
ExitStatus checkInvariants(Session &session, ExitStatus status, llvm::ArrayRef<Run> runs,
                           llvm::ArrayRef<std::string> ids);
/// For the runs of a suite's tests.
ExitStatus checkInvariants(Session &session, ExitStatus status, llvm::ArrayRef<Run> runs,
                           const Suite &suite);

/// The tests of `runs`, of which the first have the given ids.
Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids = {});
/// The same for a suite whose steps only writeSuite reads. Where the format allows, they are then
/// made as they are written, so `runs` must outlive it.
Suite buildSuiteToWrite(Session &session, llvm::ArrayRef<Run> runs,
                        llvm::ArrayRef<std::string> ids);

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite);

/// Writes a suite beside the command's result: in the format of the path's extension.
bool saveSuite(Session &session, const std::string &path, const Suite &suite);

} // namespace ambit
