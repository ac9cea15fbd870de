#include "Optimize/MatrixFile.h"

#include "Optimize/Formats/Sheet.h"
#include "Support/Files.h"
#include "Support/JsonOutline.h"
#include "Support/Text.h"

#include <cmath>

namespace ambit {
namespace {

struct MatrixFormat {
  std::string_view name;
  void (*read)(Sheet &);
  /// Whether a requirement's name means the same in every file, as a place in the source does.
  bool globalNames = false;
};

constexpr MatrixFormat MatrixFormats[] = {
    {"lines", readLines}, {"csv", readCsv},         {"orlib", readOrLibrary},
    {"rail", readRail},   {"lcov", readLcov, true}, {"coveragepy", readCoveragePy, true},
    {"pit", readPit},     {"stryker", readStryker},
};

/// Both kinds of JSON report have `files`, and any word may be a name further down.
bool listsMutants(const Sheet &sheet) {
  bool found = false;
  forEachJsonValue(sheet.diags.sources, sheet.locate(sheet.text), [&](JsonPath path, Location) {
    found |= path.size() == 3 && path[0].key == "files" && path[2].key == "mutants";
  });
  return found;
}

/// Like readText, but knows coverage.py's own data file, which is the first that people try.
FileId readMatrixText(Diagnostics &diags, llvm::StringRef path) {
  std::optional<std::string> bytes = readBytes(diags, path);
  if (!bytes)
    return {};
  if (!bytes->starts_with(std::string_view("SQLite format 3\0", 16)))
    return addText(diags, path == "-" ? "<stdin>" : path, std::move(*bytes));
  diags.report(diag::NotText, {},
               "'{}' is a database; if it is coverage.py's, give the report that "
               "'coverage json --show-contexts' makes of it",
               path);
  return {};
}

/// `.info` says nothing: it is used for lists of lines as well as by lcov.
std::string_view guessMatrixFormat(llvm::StringRef path, const Sheet &sheet) {
  llvm::StringRef text = sheet.text.ltrim();
  if (path.ends_with_insensitive(".csv") || path.ends_with_insensitive(".tsv"))
    return "csv";
  if (text.starts_with("<") || path.ends_with_insensitive(".xml"))
    return "pit";
  if (text.starts_with("{") || path.ends_with_insensitive(".json"))
    return listsMutants(sheet) ? "stryker" : "coveragepy";
  return text.contains("SF:") && (text.contains("DA:") || text.contains("MCDC:")) ? "lcov"
                                                                                  : "lines";
}

/// Gathers sheets into one matrix.
class MatrixJoiner {
public:
  explicit MatrixJoiner(Diagnostics &diags) : diags(diags) {}
  MatrixJoiner(Diagnostics &diags, Matrix given) : matrix(std::move(given)), diags(diags) {
    for (auto [test, name] : llvm::enumerate(matrix.tests))
      testByName[name] = test;
  }

  void addCoverage(llvm::StringRef path, llvm::StringRef formatName, bool qualify) {
    const MatrixFormat *format = nullptr;
    std::optional<Sheet> sheet = read(path, formatName, format);
    if (!sheet)
      return;
    if (sheet->rows.empty()) {
      diags.report(diag::NoPerTestData, sheet->start(), "this file has no tests");
      return;
    }
    Indices testOf = matchTests(*sheet, /*mayAdd=*/matrix.tests.empty() || (named && sheet->named));
    named |= sheet->named;
    if (testOf.empty())
      return;
    Indices itemOf;
    for (std::string &name : sheet->items.names) {
      itemOf.push_back(qualify && format->globalNames ? requirements.intern(name)
                                                      : requirements.names.size());
      if (!qualify || !format->globalNames)
        requirements.append(qualify ? fmt::format("{}:{}", path, name) : std::move(name));
    }
    sheet->marks.renumberRows(testOf);
    sheet->marks.renumberItems(itemOf);
    covers.append(std::move(sheet->marks));
    for (const auto &[source, lines] : sheet->sharedLines)
      llvm::append_range(matrix.sharedLines[source], lines);
    matrix.costs.resize(matrix.size(), UnitCost);
    for (auto [row, test] : llvm::zip(sheet->rows, testOf)) {
      matrix.costs[test] = row.cost.value_or(matrix.costs[test]);
      if (row.weight || !matrix.logWeights.empty())
        matrix.logWeights.resize(matrix.size());
      if (row.weight)
        matrix.logWeights[test] = std::log(*row.weight);
    }
  }

  /// What another file says about the same tests. A test that it does not name has nothing.
  Relation readRelation(llvm::StringRef path, bool asSets = true) {
    const MatrixFormat *format = nullptr;
    std::optional<Sheet> sheet = read(path, "", format);
    if (!sheet)
      return {};
    Indices testOf = matchTests(*sheet, /*mayAdd=*/false);
    if (testOf.size() != sheet->rows.size())
      return {};
    sheet->marks.renumberRows(testOf);
    return relationOf(std::move(sheet->items.names), sheet->marks, asSets);
  }

  void finishCoverage() {
    matrix.requirements = relationOf(std::move(requirements.names), covers, /*asSets=*/true);
  }

  void addCompanions(const MatrixFiles &files) {
    if (!files.sequences.empty())
      matrix.sequences = readRelation(files.sequences, /*asSets=*/false).ofTest;
    for (auto [path, relation] : {std::pair(&files.secondary, &matrix.secondary),
                                  {&files.mutants, &matrix.mutants},
                                  {&files.faults, &matrix.faults}})
      if (!path->empty())
        *relation = readRelation(*path);
    if (FileId file = files.costs.empty() ? FileId() : readText(diags, files.costs)) {
      Sheet report(diags, file);
      readJUnitTimes(report, matrix);
    }
    constexpr double MaxTotalCost = 1e12;
    double total = 0;
    for (Cost cost : matrix.costs)
      total += costAsNumber(cost);
    if (total > MaxTotalCost)
      diags.report(diag::TooLarge, {}, "the costs add up to more than 10^12; use a larger unit");
  }

  Matrix matrix;

private:
  Relation relationOf(std::vector<std::string> names, Marks &marks, bool asSets) const {
    IndexLists lists = marks.takeRows(matrix.size(), names.size());
    if (!asSets)
      return {std::move(names), std::move(lists)};
    IndexLists sets(lists.bound());
    for (uint32_t test : lists.ids())
      sets.addSet(lists[test]);
    return {std::move(names), std::move(sets)};
  }

  std::optional<Sheet> read(llvm::StringRef path, llvm::StringRef formatName,
                            const MatrixFormat *&format) {
    size_t errorsBefore = diags.errorCount();
    FileId file = readMatrixText(diags, path);
    if (!file)
      return std::nullopt;
    std::optional<Sheet> sheet(std::in_place, diags, file);
    format = findNamed(MatrixFormats, formatName.empty() ? guessMatrixFormat(path, *sheet)
                                                         : std::string_view(formatName));
    format->read(*sheet);
    matrix.isPartial |= sheet->isPartial;
    if (diags.errorCount() != errorsBefore)
      sheet.reset();
    return sheet;
  }

  /// The test of each row. Empty after an error.
  Indices matchTests(const Sheet &sheet, bool mayAdd) {
    if (!sheet.named && !mayAdd) {
      size_t rows = sheet.rows.size();
      if (rows <= matrix.size() && rows + sheet.spareRows >= matrix.size())
        return firstIndices(rows);
      diags.report(diag::TestMismatch, sheet.start(),
                   "this file has {} without names, but the matrix has {}",
                   counted(rows + sheet.spareRows, "row"), counted(matrix.size(), "test"));
      return {};
    }
    Indices testOf;
    for (auto [name, row] : llvm::zip(sheet.tests.names, sheet.rows)) {
      if (!mayAdd && !testByName.contains(name)) {
        diags.report(diag::TestMismatch, row.location, "the matrix has no test '{}'", name)
            .suggest(name, matrix.tests);
        return {};
      }
      auto [entry, fresh] = testByName.try_emplace(name, matrix.size());
      if (fresh)
        matrix.tests.push_back(name);
      testOf.push_back(entry->second);
    }
    return testOf;
  }

  Diagnostics &diags;
  llvm::StringMap<uint32_t> testByName;
  bool named = false;
  NameTable requirements;
  Marks covers;
};

} // namespace

std::vector<std::string> matrixFormatNames() { return namesOf(MatrixFormats); }

std::optional<Matrix> readMatrix(Diagnostics &diags, const MatrixFiles &files) {
  size_t errorsBefore = diags.errorCount();
  MatrixJoiner joiner(diags);
  for (const std::string &path : files.coverage)
    joiner.addCoverage(path, files.format, files.coverage.size() > 1);
  if (diags.errorCount() != errorsBefore)
    return std::nullopt;
  joiner.finishCoverage();
  joiner.addCompanions(files);
  if (diags.errorCount() != errorsBefore)
    return std::nullopt;
  return std::move(joiner.matrix);
}

void readCompanions(Diagnostics &diags, const MatrixFiles &files, Matrix &matrix) {
  MatrixJoiner joiner(diags, std::move(matrix));
  joiner.addCompanions(files);
  matrix = std::move(joiner.matrix);
}

} // namespace ambit
