// A suite for reading in a terminal.
#include "Emit/Suites/SuiteFormat.h"
#include "Semantics/StepText.h"
#include "Suite/Vocabulary.h"
#include "Support/Table.h"

namespace ambit {
namespace {

/// Columns are aligned over so many rows at a time.
constexpr size_t RowsInPart = 2000;

void fillStepRow(TableRow &row, size_t number, const TestStep &step) {
  row.resize(4);
  row[0] = number == 0 ? "" : std::to_string(number) + ".";
  row[1] = number == 0 ? "(start)" : stimulusText(step);
  std::string &reply = row[2], &states = row[3];
  reply.clear();
  if (!step.output.empty() && !step.passive)
    reply.append("/ ").append(text(step.output));
  for (const Messages &other : step.alternatives.replies)
    reply +=
        fmt::format("{}(or {})", reply.empty() ? "" : " ", other.empty() ? "nothing" : text(other));
  states.clear();
  for (const std::string &state : step.states)
    states.append(states.empty() ? "-> " : ", ").append(wordText(state));
  if (step.ignored)
    states += " (ignored)";
}

} // namespace

void writeSuiteText(llvm::raw_ostream &out, const SuiteJob &job) {
  Vocabulary vocabulary(job.model);
  bool hasHexadecimal = llvm::any_of(job.model.types, std::mem_fn(&Type::isHexadecimal));
  TableRows rows(RowsInPart);
  for (const Test &test : job.suite.tests) {
    print(out, "test {}\n", wordText(test.id));
    TablePrinter table(out, 2);
    size_t number = 0;
    auto addRow = [&](const TestStep &step) {
      size_t row = number % RowsInPart;
      std::optional<TestStep> marked;
      if (hasHexadecimal)
        vocabulary.markHexadecimal(marked.emplace(step));
      fillStepRow(rows[row], number, marked ? *marked : step);
      if (++number > test.length() || row + 1 == RowsInPart)
        table.print(llvm::ArrayRef(rows).take_front(row + 1));
    };
    addRow(test.start);
    test.forEachStep(addRow);
    out << '\n';
  }
  writeSummaryText(out, job.suite);
}

} // namespace ambit
