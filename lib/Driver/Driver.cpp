#include "Driver/Driver.h"

#include "Driver/Depfile.h"
#include "Driver/FileGuard.h"
#include "Driver/Help.h"
#include "Driver/ShellSupport.h"
#include "Driver/SuiteOutput.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

bool checkOperands(const Command &command, Arguments &args, Diagnostics &diags) {
  auto [own, passedOn] = llvm::StringRef(command.operands).split("--");
  if (passedOn.empty())
    llvm::append_range(args.operands, std::exchange(args.rest, {}));
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(own, names);
  size_t given = args.operands.size();
  if (given < names.size() && !names[given].starts_with("["))
    diags.report(diag::Usage, {}, "missing {}; usage: ambit {} {}", names[given], command.name,
                 command.operands);
  else if (given > names.size() && !own.contains("..."))
    diags.report(diag::Usage, {}, "unexpected argument '{}'", args.operands[names.size()]);
  return !diags.hasErrors();
}

const OutputFormat *chooseFormat(const Command &command, const Arguments &args,
                                 Diagnostics &diags) {
  if (!args.has(option::Format)) {
    const OutputFormat *format = findByExtension(command.formats, args.text(option::Output));
    return format ? format : &command.formats.front();
  }
  std::string name = llvm::StringRef(args.text(option::Format)).lower();
  const OutputFormat *format = findNamed(command.formats, name);
  if (!format)
    diags.report(diag::Usage, {}, "'{}' has no format '{}'", command.name, name)
        .suggest(name, namesOf(command.formats))
        .note({}, "the formats are {}", llvm::join(namesOf(command.formats), ", "));
  return format;
}

bool checkOutputs(const Invocation &invocation) {
  const Arguments &args = invocation.args;
  if (args.has(option::Depfile) && args.text(option::Output) == "-") {
    invocation.diags.report(diag::Usage, {}, "--depfile needs -o, which names its target");
    return false;
  }
  if (!guardFiles(invocation))
    return false;
  if (!args.has(option::Format))
    checkExtension(invocation.diags, invocation.command.formats, args.text(option::Output),
                   invocation.format);
  for (const Option *option : invocation.command.options)
    if (option->kind == OptionKind::SuitePath)
      checkExtension(invocation.diags, suiteOutputFormats(), args.text(*option), SavedSuiteFormat);
  return true;
}

ExitStatus runCommand(const Command &command, llvm::ArrayRef<std::string> words,
                      Diagnostics &diags) {
  std::optional<Arguments> args = Arguments::parse(words, optionsOf(command), diags);
  if (args && args->has(option::Help)) {
    printHelp(llvm::outs(), command);
    return ExitStatus::Done;
  }
  if (!args || !checkOperands(command, *args, diags))
    return ExitStatus::BadInput;
  const OutputFormat *format = chooseFormat(command, *args, diags);
  if (!format)
    return ExitStatus::BadInput;
  for (const std::string &name : args->list(option::Werror))
    diags.promote(name);

  Invocation invocation{command, *args, diags, format->name};
  if (!checkOutputs(invocation))
    return ExitStatus::BadInput;
  if (command.hasWatchdog)
    startWatchdog(invocation.givenLimits(), static_cast<int>(ExitStatus::Undecided));
  ExitStatus status = command.run(invocation);
  if (status != ExitStatus::BadInput && args->has(option::Depfile) && !writeDepfile(invocation))
    return ExitStatus::BadInput;
  bool promoted = status != ExitStatus::BadInput && diags.hasPromotedWarnings();
  return promoted ? ExitStatus::Finding : status;
}

ExitStatus printCompletion(llvm::StringRef shellName, Diagnostics &diags) {
  if (const Shell *shell = findNamed(allShells(), shellName)) {
    shell->printCompletion(llvm::outs());
    return ExitStatus::Done;
  }
  diags.report(diag::Usage, {}, "--completion needs one of {}",
               llvm::join(namesOf(allShells()), ", "));
  return ExitStatus::BadInput;
}

ExitStatus dispatch(llvm::ArrayRef<std::string> words, Diagnostics &diags) {
  if (words.empty()) {
    printOverview(llvm::errs());
    return ExitStatus::BadInput;
  }
  const std::string &name = words.front();
  if (name == "--version") {
    llvm::outs() << "ambit " << programVersion() << "\n";
    return ExitStatus::Done;
  }
  if (name == "--man") {
    printManPage(llvm::outs());
    return ExitStatus::Done;
  }
  if (auto [flag, joined] = llvm::StringRef(name).split('='); flag == "--completion")
    return printCompletion(words.size() > 1 ? words[1] : joined, diags);
  if (name == "help" && words.size() > 1)
    return dispatch({words[1], "--help"}, diags);
  if (name == "help" || name == "--help" || name == "-h") {
    printOverview(llvm::outs());
    return ExitStatus::Done;
  }
  if (const Command *command = findNamed(allCommands(), name))
    return runCommand(*command, words.drop_front(), diags);
  diags.report(diag::Usage, {}, "unknown command '{}'", name).suggest(name, namesOf(allCommands()));
  return ExitStatus::BadInput;
}

} // namespace

std::string_view programVersion() { return AMBIT_VERSION; }

int runAmbit(const std::vector<std::string> &words) {
  llvm::errs().enable_colors(llvm::errs().has_colors() && !std::getenv("NO_COLOR"));
  Diagnostics diags;
  ExitStatus status = dispatch(words, diags);
  diags.flush(llvm::errs());
  return static_cast<int>(status);
}

} // namespace ambit
