// A suite for reading in a terminal.
#include "Emit/Suites/SuiteFormat.h"
#include "Semantics/StepText.h"
#include "Suite/Vocabulary.h"
#include "Support/Table.h"

namespace ambit {
namespace {

std::vector<std::string> stepRow(std::string number, std::string stimulus, const TestStep &step) {
  std::string reply = step.output.empty() || step.passive ? "" : "/ " + text(step.output);
  for (const Messages &other : step.alternatives.replies)
    reply +=
        fmt::format("{}(or {})", reply.empty() ? "" : " ", other.empty() ? "nothing" : text(other));
  std::vector<std::string> states;
  states.reserve(step.states.size());
  for (const std::string &state : step.states)
    states.push_back(wordText(state));
  return {std::move(number), std::move(stimulus), reply,
          fmt::format("{}{}{}", states.empty() ? "" : "-> ", fmt::join(states, ", "),
                      step.ignored ? " (ignored)" : "")};
}

} // namespace

void writeSuiteText(llvm::raw_ostream &out, const SuiteJob &job) {
  Vocabulary vocabulary(job.model);
  for (Test test : job.suite.tests) {
    vocabulary.markHexadecimal(test.start);
    for (TestStep &step : test.steps)
      vocabulary.markHexadecimal(step);
    print(out, "test {}\n", wordText(test.id));
    TableRows rows = {stepRow("", "(start)", test.start)};
    for (const TestStep &step : test.steps)
      rows.push_back(stepRow(fmt::format("{}.", rows.size()), stimulusText(step), step));
    printTable(out, rows, 2);
    out << '\n';
  }
  writeSummaryText(out, job.suite);
}

} // namespace ambit
