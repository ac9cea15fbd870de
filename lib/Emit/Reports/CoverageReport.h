// Requirements, and how a suite fares against them.
#pragma once

#include "Coverage/Score.h"

namespace ambit {

struct RequirementsReport {
  Objective &objective;
  const Sources &sources;
  bool countsOnly;

  // Both write each requirement as it is found.
  void writeText(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;
};

struct InvalidTest {
  std::string id;
  size_t step;
  std::string reason;
};

struct CoverageReport {
  Objective &objective;
  const Sources &sources;
  llvm::ArrayRef<Score> scores;
  /// Of the runs that were scored.
  std::vector<std::string> testIds;
  std::vector<InvalidTest> invalid;
  /// Lists every requirement with the tests that meet it, and not only the first that are missed.
  bool traces = false;

  Tally total() const;
  /// Infeasible requirements do not count against a suite.
  double percentage() const;

  void writeText(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;

private:
  /// `tests` are those that meet the requirement.
  using Visit =
      llvm::function_ref<void(const Requirement &, Status, llvm::ArrayRef<llvm::StringRef> tests)>;
  /// Returns how many it left out.
  uint64_t forEachListed(const Score &score, Visit visit) const;
};

} // namespace ambit
