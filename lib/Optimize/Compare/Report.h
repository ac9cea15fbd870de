// Writing a comparison as a table, JSON, CSV or plots.
#pragma once

#include "Optimize/Compare/Ahp.h"
#include "Optimize/Compare/Statistics.h"

namespace ambit {

struct Comparison {
  const Experiment &experiment;
  const ahp::Scenario &scenario;
  Measurement weights;
  std::vector<double> subjectWeights;
  std::vector<ahp::Standing> standings;
  /// What the significance tests are about.
  Measure tested;

  std::string nameOf(const ahp::Standing &standing) const;
  /// A value for each subject and repetition: the percentage of the whole suite's, so that subjects
  /// can be pooled. APFD is a percentage already. Subjects without such data are left out.
  stats::Sample sample(uint32_t strategy, Measure measure) const;
  /// The measures that say something of their own about these subjects.
  std::vector<Measure> shownMeasures() const;
};

void writeComparisonText(llvm::raw_ostream &out, const Comparison &comparison);
void writeComparisonJson(llvm::raw_ostream &out, const Comparison &comparison);
void writeComparisonCsv(llvm::raw_ostream &out, const Comparison &comparison);
void writeComparisonSvg(llvm::raw_ostream &out, const Comparison &comparison);

} // namespace ambit
