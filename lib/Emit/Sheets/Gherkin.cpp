// A suite as a feature file. Its steps have a few fixed forms, so a few definitions run them all.
#include "Emit/Sheets/Sheet.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {
namespace {

/// Parsers differ in what they take for the end of a line, or of a tag.
bool mayEndLine(char32_t c) {
  return c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029;
}

bool mayEndTag(char32_t c) {
  constexpr std::u32string_view Ends = U" @#\u00A0\u1680\u202F\u205F\u3000\uFEFF";
  return mayEndLine(c) || (c >= 0x2000 && c <= 0x200A) || Ends.find(c) != Ends.npos;
}

std::string withReplaced(llvm::StringRef text, bool (*isUnfit)(char32_t), char replacement) {
  std::string result;
  for (const llvm::UTF8 *at = text.bytes_begin(); at != text.bytes_end();) {
    const llvm::UTF8 *start = at;
    llvm::UTF32 c = 0;
    if (llvm::convertUTF8Sequence(&at, text.bytes_end(), &c, llvm::strictConversion) !=
        llvm::conversionOK)
      at = start + 1;
    if (isUnfit(c))
      result += replacement;
    else
      result.append(start, at);
  }
  return result;
}

/// Gherkin has no escapes. Text is safe after a keyword, as long as it stays on that line.
std::string gherkinText(llvm::StringRef text) { return withReplaced(text, mayEndLine, ' '); }

class Scenario {
public:
  explicit Scenario(llvm::raw_ostream &out) : out(out) {}

  void write(const SheetRow &row) {
    if (row.kind != SheetRow::Kind::Start)
      print(out, "\n    # Step {}\n", row.number);
    for (const std::string &precondition : row.preconditions)
      step("Given", precondition);
    writeAction(row);
    llvm::StringRef before = keyword;
    for (const std::string &other : row.otherReplies)
      step(before, "the test is inconclusive if the output is " + other);
    for (const std::string &other : row.otherStates)
      step(before, "the test is inconclusive if the state is " + other);
    writeResult(row);
  }

private:
  void writeAction(const SheetRow &row) {
    switch (row.kind) {
    case SheetRow::Kind::Start: return step("Given", "a fresh start");
    case SheetRow::Kind::Input: return step("When", "the input is " + row.stimulus);
    case SheetRow::Kind::Wait: return step("When", "I wait " + row.stimulus);
    case SheetRow::Kind::Reaction: return step("When", "the system reacts");
    case SheetRow::Kind::Unlabelled:
      return step("When", "I " + llvm::StringRef(row.stimulus).take_front().lower() +
                              row.stimulus.substr(1));
    }
  }

  void writeResult(const SheetRow &row) {
    std::string outputs = llvm::join(row.expected, ", ");
    if (!outputs.empty())
      step("Then", (row.mayContinue ? "the output starts with " : "the output is ") + outputs);
    else if (!row.mayContinue)
      step("Then", "there is no output");
    if (!row.earliest.empty() && !outputs.empty())
      step("Then", row.isWindow
                       ? fmt::format("it comes between {} and {}", row.earliest, row.stimulus)
                       : "it does not come before " + row.earliest);
    if (!row.newStates && !row.states.empty())
      step("Then", "the state is " + llvm::join(row.states, ", "));
    else if (row.newStates)
      step("Then", row.newStates->empty()
                       ? "no other state is entered"
                       : "the state now includes " + llvm::join(*row.newStates, ", "));
  }

  void step(llvm::StringRef wanted, const std::string &text) {
    print(out, "    {} {}\n", std::exchange(keyword, wanted) == wanted ? "And" : wanted,
          gherkinText(text));
  }

  llvm::raw_ostream &out;
  llvm::StringRef keyword;
};

} // namespace

void writeSuiteGherkin(llvm::raw_ostream &out, const SuiteJob &job) {
  Sheets sheets(job);
  print(out, "Feature: {}\n", gherkinText(job.suite.model));
  for (const std::string &line : sheets.preamble())
    print(out, "  # {}\n", gherkinText(line));

  for (auto [position, test] : llvm::enumerate(job.suite.tests)) {
    out << '\n';
    for (const std::string &tag : test.requirements)
      print(out, "{}@{}{}", &tag == &test.requirements.front() ? "  " : "",
            tag.empty() ? "_" : withReplaced(tag, mayEndTag, '_'),
            &tag == &test.requirements.back() ? '\n' : ' ');
    print(out, "  Scenario: {}\n", gherkinText(test.id + ": " + test.title));
    Scenario scenario(out);
    sheets.forEachRow(position, [&](const SheetRow &row) { scenario.write(row); });
  }
}

} // namespace ambit
