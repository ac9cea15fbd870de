// Reading a suite, and replaying it on the model.
#pragma once

#include "Driver/Session.h"
#include "Emit/Reports/CoverageReport.h"

namespace ambit {

namespace option {
extern const Option SuiteFile;
}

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

} // namespace ambit
