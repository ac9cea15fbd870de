// Suites for a person to carry out: one row for each action, in Markdown or CSV.
#include "Emit/Suites/SuiteFormat.h"
#include "IR/Model.h"
#include "Suite/TestTurn.h"
#include "Support/Csv.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

struct SheetRow {
  size_t number = 0;
  std::vector<std::string> preconditions;
  std::string action;
  std::vector<std::string> expected;
  /// Whole results that end the test as inconclusive.
  std::vector<std::string> alsoAllowed;
  std::string states;
  unsigned line = 0;
};

/// A tester reads prose, so a name is not quoted.
std::vector<std::string> inWords(const Messages &messages) {
  std::vector<std::string> texts;
  for (const Message &message : messages)
    texts.push_back((message.port.empty() ? "" : message.port + ".") + message.name +
                    text(Message{"_", "", message.args}).substr(1));
  return texts;
}

std::string durationInWords(int64_t milliseconds) {
  return milliseconds % 1000 == 0 ? fmt::format("{} s", milliseconds / 1000)
                                  : fmt::format("{} ms", milliseconds);
}

/// The sensors that stand for opaque guards, which a step's precondition has in words.
llvm::StringSet<> proseSensors(const Model &model) {
  llvm::StringSet<> names;
  for (const Variable &variable : model.variables)
    if (variable.isProse)
      names.insert(variable.name);
  return names;
}

void addStimulus(SheetRow &row, const TestStep &step, const llvm::StringSet<> &prose) {
  row.line = step.line;
  for (const NamedValue &sensor : step.set)
    if (!prose.contains(sensor.name))
      row.preconditions.push_back(sensor.name + " is " + text(sensor.value));
  if (!step.precondition.empty())
    row.preconditions.push_back(step.precondition);
  if (step.waitMs)
    row.action = "Wait " + durationInWords(*step.waitMs);
  else
    row.action = step.input.empty() ? "Let the system react"
                                    : llvm::join(inWords(step.input), " together with ");
}

SheetRow sheetRow(const TestTurn &turn, const llvm::StringSet<> &prose) {
  const TestStep &last = *turn.last;
  SheetRow row{.number = turn.number,
               .preconditions = turn.conditions,
               .action = "Start afresh",
               .expected = inWords(turn.expected),
               .states = llvm::join(last.states, ", "),
               .line = last.line};
  if (const TestStep *stimulus = turn.stimulus) {
    addStimulus(row, *stimulus, prose);
    if (stimulus->quietMs > 0 && !row.expected.empty())
      row.expected.insert(row.expected.begin(),
                          "Nothing before " + durationInWords(stimulus->quietMs + 1) + ", then:");
  }
  if (!last.alternatives.continuations.empty())
    row.expected.emplace_back("(more may follow)");
  for (const Messages &reply : last.alternatives.replies)
    row.alsoAllowed.push_back(reply.empty() ? "nothing" : llvm::join(inWords(reply), ", "));
  if (last.alternatives.anything)
    row.alsoAllowed = {"anything"};
  return row;
}

std::string markdownText(llvm::StringRef text) {
  std::string escaped;
  for (auto [position, c] : llvm::enumerate(text)) {
    bool isInWord = position > 0 && llvm::isAlnum(text[position - 1]) &&
                    position + 1 < text.size() && llvm::isAlnum(text[position + 1]);
    if (c == '\n')
      escaped += "<br>";
    else if (c == '<' || c == '>' || c == '&')
      escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    else if (static_cast<unsigned char>(c) < ' ')
      escaped += ' ';
    else if (llvm::StringRef("\\`*[]|~#$").contains(c) || (c == '_' && !isInWord))
      escaped += {'\\', c};
    else
      escaped += c;
  }
  return escaped;
}

} // namespace

void writeSuiteMarkdown(llvm::raw_ostream &out, const SuiteJob &job) {
  llvm::StringSet<> prose = proseSensors(job.model);
  std::string summary;
  llvm::raw_string_ostream summaryOut(summary);
  writeSummaryText(summaryOut, job.suite);
  print(out, "# Tests of {}\n\n", markdownText(job.suite.model));
  for (llvm::StringRef line : llvm::split(llvm::StringRef(summary).rtrim(), '\n'))
    print(out, "{}- {}\n", line.starts_with(" ") ? "  " : "", markdownText(line.ltrim()));

  for (const Test &test : job.suite.tests) {
    print(out, "\n## {}: {}\n\n", markdownText(test.id), markdownText(test.title));
    if (!test.requirements.empty())
      print(out, "Requirements: {}\n\n", markdownText(llvm::join(test.requirements, ", ")));
    out << "| Step | Preconditions | Action | Expected result | State | Verdict |\n"
           "| --: | --- | --- | --- | --- | --- |\n";
    for (const TestTurn &turn : turnsOf(test)) {
      SheetRow row = sheetRow(turn, prose);
      for (const std::string &other : row.alsoAllowed)
        row.expected.push_back("Inconclusive if instead: " + other);
      print(out, "| {} | {} | {} | {} | {} | |\n", row.number,
            markdownText(llvm::join(row.preconditions, "\n")), markdownText(row.action),
            markdownText(llvm::join(row.expected, "\n")), markdownText(row.states));
    }
  }
}

void writeSuiteCsv(llvm::raw_ostream &out, const SuiteJob &job) {
  llvm::StringSet<> prose = proseSensors(job.model);
  const std::vector<std::string> &limits = job.suite.summary.limits;
  out << "test,step,preconditions,action,expected,also_allowed,states,line,requirements,verdict";
  if (!limits.empty())
    out << ',' << csvCell(fmt::format("{}{}", IncompleteHeading, fmt::join(limits, "; ")));
  out << '\n';
  for (const Test &test : job.suite.tests)
    for (const TestTurn &turn : turnsOf(test)) {
      SheetRow row = sheetRow(turn, prose);
      print(out, "{},{},{},{},{},{},{},{},{},{}\n", csvCell(test.id), row.number,
            csvCell(llvm::join(row.preconditions, "\n")), csvCell(row.action),
            csvCell(llvm::join(row.expected, "\n")), csvCell(llvm::join(row.alsoAllowed, "\n")),
            csvCell(row.states), row.line,
            turn.stimulus ? "" : csvCell(llvm::join(test.requirements, ", ")),
            limits.empty() ? "" : ",");
    }
}

} // namespace ambit
