// Matches the results of test runs with the tests of a suite.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// What became of a test when it was run.
struct ReportedVerdict {
  std::string test;
  /// "pass", "fail", "inconclusive" or "skipped".
  std::string verdict;
  std::optional<int64_t> step;
  std::string explanation;
  /// Each of these tells the test from others of its id, and is empty if the file does not say.
  std::string model, title, fingerprint;
  FileId file;
  /// In the model, of what went wrong. 0 if the file does not say.
  int64_t line = 0;
};

class Verdicts {
public:
  /// `runs` are those of the suite's tests. Warns of results that belong to none of them.
  Verdicts(Diagnostics &diags, const Model &model, const Suite &suite, llvm::ArrayRef<Run> runs,
           llvm::ArrayRef<ReportedVerdict> reported);

  /// Of the tests at these positions together: "fail" or "inconclusive" if any is, and otherwise
  /// "pass", "partly run" or "not run".
  llvm::StringRef worstOf(llvm::ArrayRef<size_t> tests) const;

  /// The worst result of each test that has any, by its position.
  std::map<size_t, ReportedVerdict> byTest;
  /// The results of other tests, which count for nothing.
  std::vector<ReportedVerdict> foreign;
};

} // namespace ambit
