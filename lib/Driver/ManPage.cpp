#include "Driver/Help.h"
#include "Driver/ShellSupport.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Text that roff prints as it stands, even at the start of a line.
std::string roff(llvm::StringRef text) {
  std::string escaped = "\\&";
  for (char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

void printOptionEntry(llvm::raw_ostream &out, const Option &option,
                      llvm::ArrayRef<std::string> values) {
  print(out, ".TP\n\\fB{}\\fR\n{}.\n", roff(synopsis(option)), roff(helpText(option)));
  if (!values.empty())
    print(out, "Values: {}.\n", roff(llvm::join(values, ", ")));
}

} // namespace

void printManPage(llvm::raw_ostream &out) {
  out << R"(.TH AMBIT 1 "" Ambit "User Commands"
.nh
.ad l
.SH NAME
ambit \- check a behavioural model and compile it into a minimal test suite
.SH SYNOPSIS
.B ambit
.I COMMAND
.RI [ OPTION ...]
.RI [ OPERAND ...]
.SH DESCRIPTION
Ambit reads a state machine, checks it, makes tests that meet a coverage criterion, and runs them.
It says what the tests cover, what no test can cover, and what it could not decide.
.PP
Results go to standard output, and messages to standard error. The file \- is standard input.
.SH COMMON OPTIONS
)";
  for (const Option *option : commonOptions())
    printOptionEntry(out, *option,
                     option->choices ? option->choices() : std::vector<std::string>());
  out << ".SH COMMANDS\n";
  for (const Command &command : allCommands()) {
    print(out, ".SS {}\n{}.\n", roff(fmt::format("ambit {} {}", command.name, command.operands)),
          roff(command.summary));
    print(out, "Formats: {}.\n", roff(llvm::join(valuesOf(command, option::Format), ", ")));
    for (const Option *option : command.options)
      printOptionEntry(out, *option, valuesOf(command, *option));
  }
  out << R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A finding: a deadlock, a broken invariant, a run-time error, a failed test or a missed threshold.
.TP
.B 2
Bad input or usage.
.TP
.B 3
Undecided: a limit stopped the search, or a run had no conclusive test.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, messages have no colour.
.SH SEE ALSO
The manual and its examples are installed in
.IR share/doc/ambit .
)";
}

} // namespace ambit
