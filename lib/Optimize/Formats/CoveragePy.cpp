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
  NameTable tests;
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
      std::optional<uint32_t> covered;
      for (const llvm::json::Value &context : report.items(*contexts, line))
        if (std::string test = report.label(&context, "contexts"); !test.empty()) {
          covered = covered ? *covered : item(line);
          sheet.marks.add(tests.intern(withoutPhase(test)), *covered);
        }
    }
    for (const llvm::json::Value &line : report.items(*file, "missing_lines"))
      item(report.label(&line, "missing_lines"));
  }
  // The report has no order of its own for tests.
  Indices order = firstIndices(tests.names.size()), rowOf = order;
  llvm::sort(order, [&](uint32_t a, uint32_t b) { return tests.names[a] < tests.names[b]; });
  for (uint32_t test : order)
    rowOf[test] = sheet.row(tests.names[test], sheet.start());
  sheet.marks.renumberRows(rowOf);
  if (report.good && sheet.rows.empty())
    sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report has no test contexts")
        .note({}, "run 'pytest --cov --cov-context=test', then 'coverage json --show-contexts'");
}

} // namespace ambit
