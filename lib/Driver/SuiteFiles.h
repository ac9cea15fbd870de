// Reading a suite against the model, and writing one in the chosen format.
#pragma once

#include "Driver/Session.h"
#include "Emit/Reports/CoverageReport.h"

namespace ambit {

namespace option {
extern const Option SuiteFile, AdapterFile;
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

/// Reads the file that `option` names. Call it before making a system, since it may add strings to
/// the model.
std::optional<Suite> readSuite(Session &session, const Option &option);
std::optional<Suite> readSuiteFiles(Session &session, llvm::ArrayRef<std::string> paths);

struct ReplayedSuite {
  /// Of the valid tests.
  std::vector<Run> runs;
  std::vector<std::string> ids;
  std::vector<InvalidTest> invalid;
};

/// A test that the model no longer agrees with gets a warning. One that names what the model lacks
/// gets an error, unless `isTolerant`.
ReplayedSuite replaySuite(Session &session, TransitionSystem &system, const Suite &suite,
                          bool isTolerant);

/// The tests of `runs`, of which the first have the given ids.
Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids = {});

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite);

/// Writes a suite beside the command's result: in the format of the path's extension, or as JSON.
bool saveSuite(Session &session, const std::string &path, const Suite &suite);

} // namespace ambit
