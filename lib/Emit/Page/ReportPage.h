// All that is known of a model and its tests, as one HTML page that needs no other file.
#pragma once

#include "Emit/Reports/CoverageReport.h"
#include "Mutation/Judgement.h"

namespace ambit {

/// What became of a test when it was run.
struct ReportedVerdict {
  std::string test;
  /// "pass", "fail", "inconclusive" or "skipped".
  std::string verdict;
  std::optional<int64_t> step;
  std::string explanation;
};

struct MutationFindings {
  MutationFindings(llvm::ArrayRef<const Mutant *> mutants, llvm::ArrayRef<Judgement> judgements);

  struct Survivor {
    std::string operatorName;
    std::string description;
    /// Such as "alive" or "undecided".
    std::string status;
    Location location;
  };
  uint64_t killed = 0;
  uint64_t equivalent = 0;
  std::vector<Survivor> survivors;
};

struct ReportPage {
  /// The user's criteria.
  Objective &objective;
  /// All states and then all transitions, by which the diagram is coloured.
  Objective &elements;
  const Sources &sources;
  llvm::ArrayRef<Run> runs;
  /// The tests of `runs`, and the summary of their `scores`.
  const Suite &suite;
  llvm::ArrayRef<Score> scores;
  llvm::ArrayRef<InvalidTest> invalid;
  std::vector<ReportedVerdict> verdicts;
  std::optional<MutationFindings> mutation;

  /// The data from which the page draws itself.
  void writeJson(llvm::raw_ostream &out) const;
  void writeHtml(llvm::raw_ostream &out) const;
};

} // namespace ambit
