// Running strategies over subjects, and the measurements that result.
#pragma once

#include "Optimize/Method.h"
#include "Support/Diagnostics.h"

#include <array>

namespace llvm::json {
class OStream;
}

namespace ambit {

enum class Measure { Tests, Size, Cost, Coverage, Secondary, Faults, Mutants, Apfd };

struct MeasureInfo {
  std::string_view name;
  Measure measure;
  /// Whether less is better.
  bool isCost;
};

inline constexpr MeasureInfo MeasureTable[] = {
    {"tests", Measure::Tests, true},
    {"size", Measure::Size, true},
    {"cost", Measure::Cost, true},
    {"coverage", Measure::Coverage, false},
    {"secondary", Measure::Secondary, false},
    {"faults", Measure::Faults, false},
    {"mutants", Measure::Mutants, false},
    {"apfd", Measure::Apfd, false},
};

inline const MeasureInfo &infoOf(Measure measure) { return MeasureTable[size_t(measure)]; }

/// What one suite achieves. What its subject has no data for is 0.
struct Measurement {
  std::array<double, std::size(MeasureTable)> values{};

  double &operator[](Measure measure) { return values[size_t(measure)]; }
  double operator[](Measure measure) const { return values[size_t(measure)]; }
};

/// A method with its quota or cut, written COMMAND#METHOD[#AMOUNT].
struct Strategy {
  std::string name;
  const Method *method;
  MethodOptions options;

  static std::optional<Strategy> parse(Diagnostics &diags, llvm::StringRef text, Location location);
};

struct Subject {
  std::string name;
  Matrix matrix;
};

/// Every method that has the data it needs for some subject; where one is due, at `amount` kept.
std::vector<Strategy> defaultStrategies(llvm::ArrayRef<Subject> subjects, llvm::StringRef amount);

/// From this length of prefix on, the strategy has the best mean prefix score.
struct PrefixLeader {
  uint32_t from;
  uint32_t strategy;
};

struct SubjectResults {
  std::string name;
  /// Of the whole suite, in its own order.
  Measurement original;
  /// For each strategy, a measurement for each repetition; none if it could not run.
  std::vector<std::vector<Measurement>> runs;
  std::vector<PrefixLeader> leaders;
};

/// All that ranking and statistics need, so that they can be redone from a stored copy.
struct Experiment {
  std::vector<std::string> strategies;
  std::vector<SubjectResults> subjects;
  /// The runs that a limit cut short.
  uint64_t stoppedRuns = 0;
  /// False if a limit left out repetitions, subjects or parts of one.
  bool isComplete = true;

  bool isWhole() const { return isComplete && stoppedRuns == 0; }
  /// Whether some subject has data for it.
  bool measures(Measure measure) const;
};

struct ExperimentOptions {
  uint32_t repetitions = 1;
  uint64_t seed = 1;
  bool randomTies = true;
  /// Past the end of a suite, hold its prefix score instead of letting the curve run on.
  bool freezeScores = false;
  /// For each run.
  Limits limits;
};

/// Once `budget` is exhausted only the present repetition is finished, so that all strategies have
/// as many runs.
Experiment runExperiment(Diagnostics &diags, llvm::ArrayRef<Subject> subjects,
                         llvm::ArrayRef<Strategy> strategies, const ExperimentOptions &options,
                         const Budget &budget);

/// `orders` has, for each strategy, the order that each repetition gave.
std::vector<PrefixLeader> prefixLeaders(const Matrix &matrix,
                                        llvm::ArrayRef<std::vector<Indices>> orders, bool freeze);

/// Writes the members that readExperiment reads.
void writeExperiment(llvm::json::OStream &json, const Experiment &experiment);
std::optional<Experiment> readExperiment(Diagnostics &diags, llvm::StringRef path);

} // namespace ambit
