#include "Emit/Traceability/Traceability.h"
#include "Support/Csv.h"
#include "Support/Text.h"

namespace ambit {
namespace {

struct MatrixRow {
  const Traceability::Entry &requirement;
  /// Null if the model never mentions the requirement.
  const Traceability::Element *element = nullptr;
  /// Null if no test exercises the element.
  const Test *test = nullptr;
  std::string status, line, step, verdict;
  /// Where the test failed or became inconclusive.
  std::string verdictStep;
};

void forEachMatrixRow(const TraceabilityMatrix &matrix,
                      llvm::function_ref<void(const MatrixRow &)> visit) {
  const Traceability &traceability = matrix.traceability;
  for (const Traceability::Entry &entry : traceability.requirements) {
    if (entry.elements.empty())
      visit({.requirement = entry, .status = traceability.statusOf(entry).str()});
    for (size_t place : entry.elements) {
      const Traceability::Element &element = traceability.elements[place];
      MatrixRow row{entry, &element, nullptr, std::string(statusName(element.status)),
                    std::to_string(matrix.sources.line(element.location))};
      if (element.visits.empty())
        visit(row);
      for (const Traceability::Visit &each : element.visits) {
        auto result = matrix.verdicts.byTest.find(each.test);
        bool hasStopped = result != matrix.verdicts.byTest.end() && result->second.step &&
                          result->second.verdict != "pass";
        row.test = &matrix.suite.tests[each.test];
        row.step = std::to_string(each.step);
        row.verdict = matrix.verdicts.worstOf(each.test);
        row.verdictStep = hasStopped ? std::to_string(*result->second.step) : "";
        visit(row);
      }
    }
  }
}

void writeMarkdownCells(llvm::raw_ostream &out, llvm::ArrayRef<std::string> cells) {
  for (const std::string &cell : cells)
    print(out, "| {} ", markdownText(cell));
  out << "|\n";
}

} // namespace

void TraceabilityMatrix::writeCsv(llvm::raw_ostream &out) const {
  const std::vector<std::string> &limits = suite.summary.limits;
  out << "requirement,description,kind,element,line,status,test,title,step,verdict,verdict_step";
  out << incompleteColumn(limits) << '\n';
  forEachMatrixRow(*this, [&](const MatrixRow &row) {
    print(out, "{},{},{},{},{},{},{},{},{},{},{}{}\n", csvCell(row.requirement.name),
          csvCell(row.requirement.description), row.element ? row.element->kind : "",
          row.element ? csvCell(row.element->text) : "", row.line, row.status,
          row.test ? csvCell(row.test->id) : "", row.test ? csvCell(row.test->title) : "", row.step,
          row.verdict, row.verdictStep, limits.empty() ? "" : ",");
  });
}

void TraceabilityMatrix::writeMarkdown(llvm::raw_ostream &out) const {
  print(out, "# Traceability of {}\n\n", markdownText(suite.model));
  std::map<llvm::StringRef, size_t> counts;
  for (const Traceability::Entry &entry : traceability.requirements)
    ++counts[traceability.statusOf(entry)];
  print(out, "- {}", counted(traceability.requirements.size(), "requirement"));
  llvm::StringRef separator = ": ";
  for (const char *status :
       {"covered", "partly covered", "missed", "unknown", "infeasible", "not in the model"})
    if (counts.contains(status))
      print(out, "{}{} {}", std::exchange(separator, ", "), counts[status], status);
  out << '\n';
  for (const std::string &limit : suite.summary.limits)
    print(out, "- incomplete: {}\n", markdownText(limit));

  out << "\n## Requirements\n\n| Requirement | Description | Status | Tests | Verdict |\n"
         "| --- | --- | --- | --: | --- |\n";
  for (const Traceability::Entry &entry : traceability.requirements)
    writeMarkdownCells(out, {entry.name, entry.isUnlisted ? "(not on the list)" : entry.description,
                             traceability.statusOf(entry).str(), std::to_string(entry.tests.size()),
                             entry.tests.empty() ? "" : verdicts.worstOf(entry.tests).str()});

  out << "\n## Matrix\n\n| Requirement | Transition or property | Line | Test | Step | Verdict |\n"
         "| --- | --- | --: | --- | --: | --- |\n";
  forEachMatrixRow(*this, [&](const MatrixRow &row) {
    std::string element = !row.element ? ""
                          : row.element->kind == "transition"
                              ? row.element->text
                              : fmt::format("{} {}", row.element->kind, row.element->text);
    writeMarkdownCells(
        out,
        {row.requirement.name, element, row.line,
         row.test ? row.test->id + ": " + row.test->title : "", row.step,
         !row.test ? row.status
                   : row.verdict + (row.verdictStep.empty() ? "" : " at step " + row.verdictStep)});
  });
}

} // namespace ambit
