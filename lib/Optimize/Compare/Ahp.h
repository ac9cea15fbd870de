// Ranking by Saaty's analytic hierarchy process.
#pragma once

#include "Optimize/Compare/Experiment.h"

namespace ambit::ahp {

/// Entry [i][j] says how much more i matters than j.
using Judgements = std::vector<std::vector<double>>;

enum class Priorities { Geometric, ColumnMean };

std::vector<double> priorities(const Judgements &judgements, Priorities rule);
/// Above 0.1, the judgements contradict each other more than is usually accepted.
double consistencyRatio(const Judgements &judgements);

/// The criteria that one criterion consists of. Each is a measure, or the name of another group.
struct Group {
  std::string name;
  Location location;
  std::vector<std::string> members;
  Judgements judgements;
};

struct Scenario {
  std::string name;
  Location location;
  /// The first is the root, and they form a tree.
  std::vector<Group> groups;

  /// The weight of each measure. They sum to 1.
  Measurement weights(Priorities rule) const;
  /// That of the least consistent group.
  double consistencyRatio() const;
};

struct SubjectWeight {
  std::string name;
  Location location;
  double weight;
};

struct Config {
  std::vector<Scenario> scenarios;
  std::vector<SubjectWeight> subjectWeights;
};

std::optional<Config> parseConfig(Diagnostics &diags, FileId file);
std::vector<Scenario> builtInScenarios(Diagnostics &diags);

struct Standing {
  /// Absent for the baseline, which keeps every test.
  std::optional<uint32_t> strategy;
  /// For each subject.
  std::vector<double> scores;
  double total = 0;
};

/// Best first. Each measure is scaled by the best strategy's, or with `absolute` by the whole
/// suite's.
std::vector<Standing> rank(const Experiment &experiment, const Measurement &weights,
                           llvm::ArrayRef<double> subjectWeights, bool absolute);

Measurement meanOf(llvm::ArrayRef<Measurement> runs);

} // namespace ambit::ahp
