// Requirements, and how a suite fares against them.
#pragma once

#include "Search/Score.h"

namespace ambit {

struct RequirementsReport {
  Objective &objective;
  const Sources &sources;
  bool countsOnly;
  /// Whether a limit ended a list that was being written.
  bool wasCutShort = false;

  /// Why what has been written is partial, if it is.
  std::vector<std::string> limits() const;

  // Both write each requirement as it is found.
  void writeText(llvm::raw_ostream &out);
  void writeJson(llvm::raw_ostream &out);

private:
  void forEachListed(const Objective::Part &part,
                     llvm::function_ref<void(const Requirement &)> visit);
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
  /// Whether a limit ended a list that was being written.
  bool wasCutShort = false;

  Tally total() const;
  /// Infeasible requirements do not count against a suite.
  double percentage() const;
  /// Whether there is nothing that a test could cover, so that the percentage means nothing.
  bool isEmpty() const { return total().requirements == total().infeasible; }
  /// Why what has been written is partial, if it is.
  std::vector<std::string> limits() const;

  void writeText(llvm::raw_ostream &out);
  void writeJson(llvm::raw_ostream &out);

private:
  /// `tests` are those that meet the requirement.
  using Visit = llvm::function_ref<void(const Requirement &, Status, const std::string &reason,
                                        llvm::ArrayRef<llvm::StringRef> tests)>;
  /// Returns how many it left out.
  uint64_t forEachListed(const Score &score, Visit visit);
  bool isScoreWhole() const;
};

} // namespace ambit
