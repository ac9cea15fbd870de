// All that is known of a model and its tests, as one HTML page that needs no other file.
#pragma once

#include "Emit/Reports/CoverageReport.h"
#include "Emit/Reports/MutationReport.h"
#include "Emit/Traceability/Traceability.h"

namespace ambit {

struct MutationFindings {
  MutationFindings(llvm::ArrayRef<const Mutant *> mutants, llvm::ArrayRef<Judgement> judgements);

  llvm::ArrayRef<const Mutant *> mutants;
  llvm::ArrayRef<Judgement> judgements;
  MutantCounts counts;
};

struct ReportPage {
  /// The user's criteria.
  Objective &objective;
  /// What the diagram is coloured by.
  const ElementScores &elements;
  const Sources &sources;
  llvm::ArrayRef<Run> runs;
  /// The tests of `runs`, and the summary of their `scores`.
  const Suite &suite;
  llvm::ArrayRef<Score> scores;
  llvm::ArrayRef<InvalidTest> invalid;
  Verdicts verdicts;
  Traceability traceability;
  std::optional<MutationFindings> mutation;
  /// What is wrong with the model, such as an invariant that a test breaks.
  std::vector<std::string> findings;

  /// The data from which the page draws itself.
  void writeJson(llvm::raw_ostream &out) const;
  void writeHtml(llvm::raw_ostream &out) const;
};

} // namespace ambit
