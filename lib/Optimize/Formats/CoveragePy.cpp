// The JSON report of coverage.py. It says which tests ran a line, but of a branch only whether any
// took it; who did must be inferred from the lines.
#include "Optimize/Formats/JsonReport.h"
#include "Support/SortUnique.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/Support/VersionTuple.h>

#include <map>
#include <set>

namespace ambit {
namespace {

/// pytest-cov records the three phases of a test as three contexts.
llvm::StringRef withoutPhase(llvm::StringRef context) {
  for (llvm::StringRef phase : {"|setup", "|run", "|teardown"})
    if (context.consume_back(phase))
      break;
  return context;
}

class CoveragePyReader {
public:
  explicit CoveragePyReader(Sheet &sheet) : sheet(sheet), report(sheet, "coverage.py") {}

  void read() {
    JsonReport::Members files = report.members(report.root(), "files");
    addRows(files);
    for (auto [path, file] : files) {
      Statements statements = readLines(path, *file);
      readBranches(path, *file, statements);
    }
    if (report.good)
      reportGaps();
  }

private:
  /// The rows that ran each statement of a file, sorted.
  using Statements = std::map<int64_t, Indices>;
  /// For each line that branches, where it goes. A negative line is the function's exit.
  using Branches = std::map<int64_t, std::set<int64_t>>;

  /// The report has no order of its own for tests. The empty context is code that runs on import,
  /// whichever tests are kept.
  void addRows(const JsonReport::Members &files) {
    std::set<llvm::StringRef> tests;
    for (const llvm::json::Object *file : llvm::make_second_range(files))
      if (const llvm::json::Object *contexts = file->getObject("contexts"))
        for (const auto &line : *contexts)
          for (const llvm::json::Value &context : report.items(*contexts, line.first))
            if (llvm::StringRef test = testOf(context); !test.empty())
              tests.insert(test);
    for (llvm::StringRef test : tests)
      sheet.row(test, sheet.start());
  }

  llvm::StringRef testOf(const llvm::json::Value &context) {
    return withoutPhase(report.need(context.getAsString(), "contexts").value_or(""));
  }

  int64_t lineOf(const llvm::json::Value &value, llvm::StringRef key) {
    return report.need(value.getAsInteger(), key).value_or(0);
  }

  Statements readLines(llvm::StringRef path, const llvm::json::Object &file) {
    Statements statements;
    Indices &shared = sheet.sharedLines[path.str()];
    const llvm::json::Object *contexts = file.getObject("contexts");
    for (const llvm::json::Value &value : report.items(file, "executed_lines")) {
      int64_t line = lineOf(value, "executed_lines");
      if (!contexts)
        break;
      Indices &rows = statements[line];
      llvm::ArrayRef<llvm::json::Value> runs = report.items(*contexts, std::to_string(line));
      hasSharedLine |= runs.size() > 1;
      for (const llvm::json::Value &context : runs)
        if (llvm::StringRef test = testOf(context); !test.empty())
          rows.push_back(sheet.row(test, sheet.start()));
        else
          shared.push_back(line);
      sortUnique(rows);
      if (!rows.empty())
        sheet.addItem(fmt::format("{}:{}", path, line), rows);
    }
    for (const llvm::json::Value &value : report.items(file, "missing_lines")) {
      int64_t line = lineOf(value, "missing_lines");
      sheet.addItem(fmt::format("{}:{}", path, line), statements[line]);
    }
    if (!shared.empty())
      for (const llvm::json::Value &value : report.items(file, "excluded_lines"))
        shared.push_back(lineOf(value, "excluded_lines"));
    return statements;
  }

  Branches branchesIn(const llvm::json::Object &file, llvm::StringRef key) {
    Branches branches;
    for (const llvm::json::Value &value : report.items(file, key))
      if (const llvm::json::Array *ends = value.getAsArray();
          report.need(ends && ends->size() == 2, key))
        branches[lineOf(ends->front(), key)].insert(lineOf(ends->back(), key));
    return branches;
  }

  void readBranches(llvm::StringRef path, const llvm::json::Object &file,
                    const Statements &statements) {
    auto nameOf = [&](int64_t from, int64_t to) {
      return fmt::format("{}:{}->{}", path, from, to < 0 ? "exit" : std::to_string(to));
    };
    for (const auto &[from, targets] : branchesIn(file, "executed_branches"))
      if (auto source = statements.find(from); source != statements.end())
        for (int64_t to : targets)
          addBranch(nameOf(from, to), statements, source, to, targets);
    for (const auto &[from, targets] : branchesIn(file, "missing_branches"))
      for (int64_t to : targets)
        sheet.addItem(nameOf(from, to), {});
  }

  /// A test that ran both ends took the branch if that is the only way into its target, as for the
  /// first statement of a body, or if the test went nowhere else from there.
  void addBranch(llvm::StringRef name, const Statements &statements,
                 Statements::const_iterator source, int64_t to, const std::set<int64_t> &targets) {
    auto mayReach = [&](uint32_t row, int64_t line) {
      auto found = statements.find(line);
      return found == statements.end() || llvm::binary_search(found->second, row);
    };
    bool entersBody = std::next(source) != statements.end() && std::next(source)->first == to;
    Indices suspects, takers;
    for (uint32_t row : source->second) {
      if (!mayReach(row, to))
        continue;
      suspects.push_back(row);
      if (entersBody || llvm::none_of(targets, [&](int64_t other) {
            return other != to && mayReach(row, other);
          }))
        takers.push_back(row);
    }
    if (!takers.empty())
      sheet.addItem(name, takers);
    else if (!suspects.empty())
      sheet.addUnattributed(name, suspects);
    if (takers.empty() && suspects.size() > 1)
      unattributed.push_back(name.str());
  }

  /// From 7.4 on, the core `sysmon` may have recorded. It reports each line once, and then no more.
  bool mayBeSysmon() const {
    const llvm::json::Object *meta = report.root()->getObject("meta");
    llvm::VersionTuple version;
    return !hasSharedLine && sheet.rows.size() > 1 && meta &&
           (version.tryParse(meta->getString("version").value_or("")) ||
            version >= llvm::VersionTuple(7, 4));
  }

  void reportGaps() {
    if (sheet.rows.empty())
      sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report has no test contexts")
          .note({}, "run 'pytest --cov=PACKAGE --cov-context=test', then "
                    "'coverage json --show-contexts'");
    if (mayBeSysmon())
      sheet.diags
          .report(diag::PartialData, sheet.start(),
                  "no line here has two tests, so the report may name only the first that ran it")
          .note({}, "coverage.py's core 'sysmon' does that; record with COVERAGE_CORE=ctrace");
    if (!unattributed.empty())
      sheet.diags
          .report(diag::PartialData, sheet.start(),
                  "the report does not show which tests take {}, such as '{}'; all that may are "
                  "needed",
                  counted(unattributed.size(), "branch", "branches"), unattributed.front())
          .note({}, "to keep lines only, record without --cov-branch");
  }

  Sheet &sheet;
  JsonReport report;
  bool hasSharedLine = false;
  std::vector<std::string> unattributed;
};

} // namespace

void readCoveragePy(Sheet &sheet) { CoveragePyReader(sheet).read(); }

} // namespace ambit
