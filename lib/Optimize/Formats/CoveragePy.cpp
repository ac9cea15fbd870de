// The JSON report of coverage.py.
#include "Optimize/Formats/JsonReport.h"

namespace ambit {
namespace {

/// pytest-cov records the three phases of a test as three contexts.
llvm::StringRef withoutPhase(llvm::StringRef context) {
  for (llvm::StringRef phase : {"|setup", "|run", "|teardown"})
    if (context.consume_back(phase))
      break;
  return context;
}

} // namespace

void readCoveragePy(Sheet &sheet) {
  JsonReport report(sheet, "coverage.py");
  for (auto [path, file] : report.members(report.root(), "files")) {
    auto item = [&, source = path](llvm::StringRef line) {
      return sheet.items.intern(fmt::format("{}:{}", source, line));
    };
    const llvm::json::Object *contexts = file->getObject("contexts");
    for (const llvm::json::Value &value : report.items(*file, "executed_lines")) {
      std::string line = report.label(&value, "executed_lines");
      if (!contexts)
        break;
      // The empty context is code that runs on import, whichever tests are kept.
      for (const llvm::json::Value &context : report.items(*contexts, line))
        if (std::string test = report.label(&context, "contexts"); !test.empty())
          sheet.row(withoutPhase(test), sheet.start()).items.push_back(item(line));
    }
    for (const llvm::json::Value &line : report.items(*file, "missing_lines"))
      item(report.label(&line, "missing_lines"));
  }
  llvm::sort(sheet.rows, [](const auto &a, const auto &b) { return a.name < b.name; });
  if (report.good && sheet.rows.empty())
    sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report has no test contexts")
        .note({}, "run 'pytest --cov --cov-context=test', then 'coverage json --show-contexts'");
}

} // namespace ambit
