// The JSON report of Stryker.
#include "Optimize/Formats/JsonReport.h"

namespace ambit {
namespace {

/// Maps the ids that mutants use to rows. Names that several tests share are qualified.
llvm::StringMap<uint32_t> readStrykerTests(Sheet &sheet, JsonReport &report) {
  std::vector<std::pair<std::string, std::string>> tests;
  llvm::StringMap<uint32_t> uses;
  for (auto [path, file] : report.members(report.root(), "testFiles"))
    for (const llvm::json::Value &value : report.items(*file, "tests"))
      if (const llvm::json::Object *test = report.need(value.getAsObject(), "tests")) {
        tests.emplace_back(report.label(test->get("id"), "id"),
                           report.label(test->get("name"), "name"));
        ++uses[tests.back().second];
      }
  llvm::StringMap<uint32_t> rowOf;
  for (auto &[id, name] : tests) {
    rowOf[id] =
        sheet.newRow(uses[name] == 1 ? name : fmt::format("{} [{}]", name, id), sheet.start());
  }
  return rowOf;
}

} // namespace

void readStryker(Sheet &sheet) {
  JsonReport report(sheet, "Stryker");
  if (report.root() && report.root()->get("files") && !report.root()->get("testFiles")) {
    sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report lists no tests")
        .note({}, R"(run Stryker with "coverageAnalysis": "perTest" and "disableBail": true)");
    return;
  }
  llvm::StringMap<uint32_t> rowOf = readStrykerTests(sheet, report);
  for (auto [path, file] : report.members(report.root(), "files"))
    for (const llvm::json::Value &value : report.items(*file, "mutants")) {
      const llvm::json::Object *mutant = report.need(value.getAsObject(), "mutants");
      if (!mutant || llvm::is_contained({"CompileError", "RuntimeError", "Ignored"},
                                        mutant->getString("status").value_or("")))
        continue;
      const llvm::json::Object *start = mutant->getObject("location");
      start = start ? start->getObject("start") : nullptr;
      std::string line = report.label(start ? start->get("line") : nullptr, "location");
      uint32_t item = sheet.items.intern(
          fmt::format("{}:{}#{}", path, line, report.label(mutant->get("id"), "id")));
      for (const llvm::json::Value &killer : report.items(*mutant, "killedBy")) {
        std::string id = report.label(&killer, "killedBy");
        if (auto row = rowOf.find(id); row != rowOf.end())
          sheet.marks.add(row->second, item);
        else if (std::exchange(report.good, false))
          sheet.diags.report(diag::UnknownName, sheet.start(), "no test has the id '{}'", id);
      }
    }
}

} // namespace ambit
