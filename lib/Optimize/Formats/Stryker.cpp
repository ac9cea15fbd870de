// The JSON report of Stryker.
#include "Optimize/Formats/JsonReport.h"
#include "Optimize/Formats/MutantTally.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace ambit {
namespace {

class StrykerReader {
public:
  explicit StrykerReader(Sheet &sheet) : sheet(sheet), report(sheet, "Stryker"), tally(sheet) {}

  void read() {
    if (report.root() && report.root()->get("files") && !report.root()->get("testFiles")) {
      sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report lists no tests")
          .note({}, R"(run Stryker with "coverageAnalysis": "perTest" and "disableBail": true)");
      return;
    }
    readTests();
    for (auto [path, file] : report.members(report.root(), "files"))
      for (const llvm::json::Value &value : report.items(*file, "mutants"))
        if (const llvm::json::Object *mutant = report.need(value.getAsObject(), "mutants"))
          readMutant(path, *mutant);
    if (!report.good)
      return;
    tally.warnOfUntraced();
    if (hasBailed())
      sheet.diags
          .report(diag::PartialData, sheet.start(),
                  "this report names only the first test that kills a mutant, so fewer tests may "
                  "be enough")
          .note({}, R"(run Stryker with "disableBail": true)");
  }

private:
  /// Tests that share both id and name are one test. Those that share only the name are qualified.
  void readTests() {
    using Test = std::pair<std::string, std::string>;
    llvm::SetVector<Test, std::vector<Test>, std::set<Test>> tests;
    llvm::StringMap<uint32_t> uses;
    for (auto [path, file] : report.members(report.root(), "testFiles"))
      for (const llvm::json::Value &value : report.items(*file, "tests"))
        if (const llvm::json::Object *test = report.need(value.getAsObject(), "tests"))
          if (tests.insert(
                  {report.label(test->get("id"), "id"), report.label(test->get("name"), "name")}))
            ++uses[tests.back().second];
    for (const auto &[id, name] : tests)
      rowsById[id].push_back(
          sheet.newRow(uses[name] == 1 ? name : fmt::format("{} [{}]", name, id), sheet.start()));
  }

  llvm::ArrayRef<uint32_t> rowsOf(const llvm::json::Value &test, llvm::StringRef key) {
    std::string id = report.label(&test, key);
    if (auto rows = rowsById.find(id); rows != rowsById.end())
      return rows->second;
    if (std::exchange(report.good, false))
      sheet.diags.report(diag::UnknownName, sheet.start(), "no test has the id '{}'", id);
    return {};
  }

  void readMutant(llvm::StringRef path, const llvm::json::Object &json) {
    llvm::StringRef status = json.getString("status").value_or("");
    if (llvm::is_contained({"CompileError", "RuntimeError", "Ignored"}, status))
      return;
    const llvm::json::Object *start = json.getObject("location");
    start = start ? start->getObject("start") : nullptr;
    std::string line = report.label(start ? start->get("line") : nullptr, "location");
    ReportedMutant mutant{fmt::format("{}:{}#{}", path, line, report.label(json.get("id"), "id")),
                          sheet.start(), status == "Killed" || status == "Timeout"};
    llvm::ArrayRef<llvm::json::Value> killedBy = report.items(json, "killedBy");
    llvm::ArrayRef<llvm::json::Value> coveredBy = report.items(json, "coveredBy");
    for (const llvm::json::Value &test : killedBy) {
      llvm::ArrayRef<uint32_t> rows = rowsOf(test, "killedBy");
      llvm::append_range(rows.size() == 1 ? mutant.killers : mutant.suspects, rows);
    }
    if (mutant.isDetected && killedBy.empty())
      for (const llvm::json::Value &test : coveredBy)
        llvm::append_range(mutant.suspects, rowsOf(test, "coveredBy"));
    tally.add(mutant);
    hasSharedKill |= killedBy.size() > 1;
    mayHaveMoreKillers |= !killedBy.empty() && killedBy.size() != coveredBy.size();
  }

  /// By default Stryker stops at a mutant's first failing test. Not every report has its settings.
  bool hasBailed() const {
    const llvm::json::Object *config = report.root()->getObject("config");
    std::optional<bool> runsAll = config ? config->getBoolean("disableBail") : std::nullopt;
    return mayHaveMoreKillers && sheet.rows.size() > 1 && !runsAll.value_or(hasSharedKill);
  }

  Sheet &sheet;
  JsonReport report;
  MutantTally tally;
  llvm::StringMap<Indices> rowsById;
  bool hasSharedKill = false;
  bool mayHaveMoreKillers = false;
};

} // namespace

void readStryker(Sheet &sheet) { StrykerReader(sheet).read(); }

} // namespace ambit
