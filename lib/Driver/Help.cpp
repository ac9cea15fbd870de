#include "Driver/Help.h"

#include "Support/Table.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Lists `values` below an option's help, a few to a line.
void addValueRows(TableRows &rows, llvm::ArrayRef<std::string> values) {
  constexpr size_t LineWidth = 64;
  std::string line;
  for (const std::string &value : values) {
    if (!line.empty() && line.size() + value.size() > LineWidth)
      rows.push_back({"", std::exchange(line, "")});
    line += "  " + value;
  }
  if (!line.empty())
    rows.push_back({"", line});
}

} // namespace

std::string synopsis(const Option &option) {
  std::string text = option.letter ? fmt::format("-{}, --{}", option.letter, option.name)
                                   : fmt::format("--{}", option.name);
  if (option.kind == OptionKind::OptionalList)
    return fmt::format("{}[={}]", text, option.valueName);
  return option.kind == OptionKind::Flag ? text : fmt::format("{} {}", text, option.valueName);
}

std::string helpText(const Option &option) {
  return option.defaultValue.empty()
             ? std::string(option.help)
             : fmt::format("{} (default {})", option.help, option.defaultValue);
}

std::vector<std::string> valuesOf(const Command &command, const Option &option) {
  if (&option == &option::Format)
    return namesOf(command.formats);
  return option.choices ? option.choices() : std::vector<std::string>();
}

std::vector<const Option *> optionsOf(const Command &command) {
  std::vector<const Option *> options = command.options;
  for (const Option *common : commonOptions())
    if (llvm::none_of(command.options, [&](auto *own) { return own->name == common->name; }))
      options.push_back(common);
  return options;
}

void printOverview(llvm::raw_ostream &out) {
  out << "Ambit checks a behavioural model and compiles it into a minimal test suite.\n\n"
         "Usage: ambit COMMAND [OPTION...]\n\n";
  TableRows rows;
  for (const Command &command : allCommands())
    rows.push_back({std::string(command.name), std::string(command.summary)});
  printTable(out, rows, 2);
  out << "\n'ambit COMMAND --help' lists a command's options; 'ambit --version' the version.\n"
         "'ambit --man' prints a man page; 'ambit --completion bash|zsh|fish' a shell script.\n"
         "Exit status: 0 done, 1 a finding, 2 bad input or usage, 3 undecided.\n";
}

void printHelp(llvm::raw_ostream &out, const Command &command) {
  print(out, "{}.\n\nUsage: ambit {} [OPTION...] {}\n\n", command.summary, command.name,
        command.operands);
  TableRows rows;
  for (const Option *option : optionsOf(command)) {
    rows.push_back({synopsis(*option), helpText(*option)});
    if (option != &option::Werror)
      addValueRows(rows, valuesOf(command, *option));
  }
  printTable(out, rows, 2);
}

} // namespace ambit
