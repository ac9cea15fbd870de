// Targets for the readers of matrices and comparisons.
#include "Fuzz.h"

#include "Optimize/Changes/Impact.h"
#include "Optimize/Compare/Ahp.h"
#include "Optimize/MatrixFile.h"
#include "Support/Files.h"
#include "Support/Text.h"

#include <cmath>
#include <numeric>

namespace ambit::fuzz {
namespace {

void checkMatrix(const Matrix &matrix) {
  require(matrix.costs.size() == matrix.size() && matrix.covers().size() == matrix.size(),
          "each test has a cost and a row");
  require(matrix.logWeights.empty() || matrix.logWeights.size() == matrix.size(),
          "all tests have weights, or none");
  require(matrix.covers().bound() == matrix.requirements.names.size(), "requirements have names");
  for (uint32_t test : matrix.covers().ids()) {
    llvm::ArrayRef<uint32_t> row = matrix.covers()[test];
    require(std::ranges::adjacent_find(row, std::greater_equal()) == row.end(), "a row is a set");
    require(matrix.costs[test] >= 0 && !std::isnan(matrix.logWeight(test)),
            "costs and weights are numbers, and not negative", matrix.tests[test]);
  }
}

bool readFiles(Trial &trial, const MatrixFiles &files) {
  std::optional<Matrix> matrix = readMatrix(trial.diags, files);
  if (matrix)
    checkMatrix(*matrix);
  return matrix.has_value();
}

/// The format is guessed, and the file is joined with itself in every role.
bool readJoined(Trial &trial) {
  const std::string &path = trial.path;
  return readFiles(trial, {.coverage = {path, path}, .sequences = path, .faults = path});
}

bool readCosts(Trial &trial) {
  return readFiles(trial, {.coverage = {AMBIT_FUZZ_INPUTS "/Subject.lines"}, .costs = trial.path});
}

bool readDiff(Trial &trial) {
  std::optional<std::vector<ChangedFile>> changes = readUnifiedDiff(trial.diags, trial.path);
  if (!changes)
    return false;
  for (const ChangedFile &file : *changes)
    for (const LineEdit &edit : file.edits)
      require(edit.line > 0 && (edit.adds || edit.removed > 0), "an edit changes lines", file.path);
  std::optional<Matrix> matrix =
      readMatrix(trial.diags, {.coverage = {AMBIT_FUZZ_INPUTS "/Subject.coverage"}});
  std::optional<Impact> impact = assessImpact(trial.diags, *matrix, *changes, false);
  require(std::ranges::count(impact->files, 0U, &Impact::File::tests) ==
              std::ssize(trial.diags.all()),
          "each changed file has tests or a warning");
  return true;
}

bool readScenarios(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  std::optional<ahp::Config> config = file ? ahp::parseConfig(trial.diags, file) : std::nullopt;
  if (!config)
    return false;
  for (const ahp::Scenario &scenario : config->scenarios) {
    auto weights = scenario.weights(ahp::Priorities::Geometric).values;
    require(std::abs(std::reduce(weights.begin(), weights.end()) - 1) < 1e-9,
            "a scenario's weights add up to 1", scenario.name);
  }
  return true;
}

bool readComparison(Trial &trial) {
  std::optional<Experiment> experiment = readExperiment(trial.diags, trial.path);
  if (!experiment)
    return false;
  Measurement weights;
  weights.values.fill(1.0 / weights.values.size());
  std::vector<double> subjectWeights(experiment->subjects.size(), 1);
  for (const ahp::Standing &standing : ahp::rank(*experiment, weights, subjectWeights, false))
    require(!std::isnan(standing.total), "a strategy's score is a number");
  return true;
}

} // namespace

void addMatrixTargets(std::vector<Target> &targets) {
  static const std::vector<std::string> formats = matrixFormatNames();
  // A model format may have the same name.
  for (const std::string &format : formats)
    targets.push_back({findNamed(targets, format) ? format + "-matrix" : format,
                       {"." + format},
                       [&format](Trial &trial) {
                         return readFiles(trial, {.coverage = {trial.path}, .format = format});
                       }});
  targets.insert(targets.end(), {{"joined-matrix", {".lines", ".lcov", ".pit"}, readJoined},
                                 {"costs", {".junit"}, readCosts},
                                 {"diff", {".diff"}, readDiff},
                                 {"scenarios", {".scenarios"}, readScenarios},
                                 {"comparison", {".comparison"}, readComparison}});
}

} // namespace ambit::fuzz
