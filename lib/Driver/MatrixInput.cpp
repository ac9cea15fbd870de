#include "Driver/MatrixInput.h"

#include "Driver/SuiteMatrixInput.h"
#include "Optimize/Result.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
using enum OptionKind;
const Option MatrixFile{"matrix", Path, "FILE", "What each test covers; may be repeated"};
const Option MatrixFormat{"matrix-format",          Text, "FORMAT",
                          "The format of --matrix", "",   matrixFormatNames};
const Option Costs{"costs", Path, "FILE", "A JUnit XML report whose times are the costs"};
const Option Faults{"faults", Path, "FILE", "The faults that each test reveals, to judge by"};
const Option Mutants{"mutants", Path, "FILE", "The mutants that each test kills"};
const Option Secondary{"secondary", Path, "FILE", "A second criterion, for rsr"};
const Option Sequences{"sequences", Path, "FILE", "The steps of each test, for similarity"};
} // namespace option

namespace {

constexpr std::pair<const Option *, std::string MatrixFiles::*> CompanionFiles[] = {
    {&option::Costs, &MatrixFiles::costs},         {&option::Faults, &MatrixFiles::faults},
    {&option::Mutants, &MatrixFiles::mutants},     {&option::Secondary, &MatrixFiles::secondary},
    {&option::Sequences, &MatrixFiles::sequences},
};

/// For the matrix that is number `index` of `count` on the command line.
std::optional<MatrixFiles> companionsOf(const Invocation &invocation, size_t index, size_t count) {
  MatrixFiles files{{}, invocation.args.text(option::MatrixFormat)};
  for (auto [option, member] : CompanionFiles) {
    std::vector<std::string> paths = invocation.args.list(*option);
    if (paths.empty())
      continue;
    if (paths.size() != count) {
      invocation.diags.report(diag::Usage, {}, "--{} is given {}, but is needed {}", option->name,
                              counted(paths.size(), "time"), counted(count, "time"));
      return std::nullopt;
    }
    files.*member = paths[index];
  }
  return files;
}

std::optional<Matrix> readNumberedMatrix(const Invocation &invocation,
                                         std::vector<std::string> coverage, size_t index,
                                         size_t count) {
  std::optional<MatrixFiles> files = companionsOf(invocation, index, count);
  if (!files)
    return std::nullopt;
  Phase reading(Phase::Kind::Preparing, "reading the matrix");
  files->coverage = std::move(coverage);
  return readMatrix(invocation.diags, *files);
}

bool namesMatrixFiles(const Invocation &invocation) {
  if (!invocation.args.has(option::MatrixFile))
    invocation.diags.report(diag::Usage, {}, "'{}' needs --matrix FILE, or MODEL --suite FILE",
                            invocation.command.name);
  return !invocation.diags.hasErrors() && lacksModelOptions(invocation);
}

} // namespace

std::vector<const Option *> withMatrixOptions(std::vector<const Option *> own) {
  llvm::append_values(own, &option::MatrixFile, &option::MatrixFormat);
  llvm::append_range(own, llvm::make_first_range(CompanionFiles));
  return own;
}

std::optional<Matrix> obtainMatrix(const Invocation &invocation) {
  if (!namesMatrixFiles(invocation))
    return std::nullopt;
  return readNumberedMatrix(invocation, invocation.args.list(option::MatrixFile), 0, 1);
}

std::vector<Subject> obtainSubjects(const Invocation &invocation) {
  std::vector<Subject> subjects;
  if (!namesMatrixFiles(invocation))
    return subjects;
  std::vector<std::string> paths = invocation.args.list(option::MatrixFile);
  for (auto [index, path] : llvm::enumerate(paths)) {
    std::optional<Matrix> matrix = readNumberedMatrix(invocation, {path}, index, paths.size());
    if (!matrix)
      return {};
    warnOfUncovered(invocation.diags, *matrix);
    subjects.push_back({path, std::move(*matrix)});
  }
  return subjects;
}

void addCompanionFiles(const Invocation &invocation, Matrix &matrix, size_t index, size_t count) {
  if (invocation.args.has(option::MatrixFile))
    invocation.diags.report(diag::Usage, {}, "give either models or --matrix, not both");
  else if (std::optional<MatrixFiles> files = companionsOf(invocation, index, count))
    readCompanions(invocation.diags, *files, matrix);
}

std::optional<Quota> readKeep(const Invocation &invocation, const Option &option) {
  std::optional<Quota> quota = Quota::parse(invocation.args.text(option));
  if (!quota)
    invocation.reject(option, "a whole number from 1, or a share above 0% and up to 100%");
  return quota;
}

} // namespace ambit
