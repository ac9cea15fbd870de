// Suites for a person to carry out, in Markdown or CSV.
#include "Emit/Sheets/Sheet.h"
#include "Support/Csv.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

void writeMarkdownRow(llvm::raw_ostream &out, const SheetRow &row) {
  std::vector<std::string> expected = row.result();
  if (row.isIgnored && expected.empty())
    expected.emplace_back("Nothing happens");
  for (const std::string &other : row.otherReplies)
    expected.push_back("Inconclusive if instead: " + other);
  std::string states = llvm::join(row.newStates.value_or(row.states), ", ");
  if (row.newStates && row.newStates->size() < row.states.size())
    states += states.empty() ? "(as before)" : " (others as before)";
  for (const std::string &other : row.otherStates)
    states += "\nInconclusive if instead: " + other;
  print(out, "| {} | {} | {} | {} | {} | |\n", row.number,
        markdownText(llvm::join(row.preconditions, "\n")), markdownText(row.action()),
        markdownText(llvm::join(expected, "\n")), markdownText(states));
}

} // namespace

void writeSuiteMarkdown(llvm::raw_ostream &out, const SuiteJob &job) {
  Sheets sheets(job);
  print(out, "# Tests of {}\n\n", markdownText(job.suite.model));
  for (llvm::StringRef line : sheets.preamble())
    print(out, "{}- {}\n", line.starts_with(" ") ? "  " : "", markdownText(line.ltrim()));

  for (auto [position, test] : llvm::enumerate(job.suite.tests)) {
    print(out, "\n## {}: {}\n\n", markdownText(test.id), markdownText(test.title));
    if (!test.requirements.empty())
      print(out, "Requirements: {}\n\n", markdownText(llvm::join(test.requirements, ", ")));
    out << "| Step | Preconditions | Action | Expected result | State | Verdict |\n"
           "| --: | --- | --- | --- | --- | --- |\n";
    sheets.forEachRow(position, [&](const SheetRow &row) { writeMarkdownRow(out, row); });
  }
}

void writeSuiteCsv(llvm::raw_ostream &out, const SuiteJob &job) {
  Sheets sheets(job);
  const std::vector<std::string> &limits = job.suite.summary.limits;
  out << "test,step,preconditions,action,expected,also_allowed,states,line,requirements,verdict,"
         "title";
  out << incompleteColumn(limits) << '\n';
  for (size_t position = 0; position < job.suite.tests.size(); ++position)
    sheets.forEachRow(position, [&](SheetRow &row) {
      const Test &test = job.suite.tests[position];
      bool isFirst = row.kind == SheetRow::Kind::Start;
      for (const std::string &other : row.otherStates)
        row.otherReplies.push_back("in state " + other);
      print(out, "{},{},{},{},{},{},{},{},{},,{}{}\n", csvCell(test.id), row.number,
            csvCell(llvm::join(row.preconditions, "\n")), csvCell(row.action()),
            csvCell(llvm::join(row.result(), "\n")), csvCell(llvm::join(row.otherReplies, "\n")),
            csvCell(llvm::join(row.states, ", ")), row.line,
            isFirst ? csvCell(llvm::join(test.requirements, ", ")) : "",
            isFirst ? csvCell(test.title) : "", limits.empty() ? "" : ",");
    });
}

} // namespace ambit
