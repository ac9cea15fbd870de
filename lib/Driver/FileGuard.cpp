#include "Driver/FileGuard.h"

#include "Driver/Help.h"
#include "Driver/SuiteOutput.h"
#include "Support/Comments.h"
#include "Support/Warnings.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind Overwrite{"overwrite"};
}

namespace {

/// A file, or if there is none yet its folder and its name.
using FileIdentity = std::pair<llvm::sys::fs::UniqueID, std::string>;

/// Absent for standard output, a device or a pipe, where writing loses nothing.
std::optional<FileIdentity> identityOf(llvm::StringRef path) {
  namespace fs = llvm::sys::fs;
  if (path == "-")
    return std::nullopt;
  fs::file_status status;
  if (!fs::status(path, status))
    return fs::is_regular_file(status) ? std::optional(FileIdentity(status.getUniqueID(), ""))
                                       : std::nullopt;
  llvm::StringRef folder = llvm::sys::path::parent_path(path);
  if (fs::status(folder.empty() ? "." : folder, status))
    return std::nullopt;
  return FileIdentity(status.getUniqueID(), llvm::sys::path::filename(path));
}

struct FileUse {
  enum class Kind { Option, Model, Companion, Other };

  Kind kind;
  std::string path;
  /// What a message calls it.
  std::string role;
  /// The one that names it, or that it is a companion of.
  const Option *option = nullptr;
  std::optional<FileIdentity> identity = identityOf(path);

  bool isSameAs(const FileUse &other) const { return identity && identity == other.identity; }
};

std::string spellingOf(const Option &option) {
  return option.letter ? fmt::format("-{}", option.letter) : fmt::format("--{}", option.name);
}

/// The program, and whatever files its arguments name, such as a script.
void addProgramFiles(llvm::ArrayRef<std::string> words, std::vector<FileUse> &inputs) {
  if (words.empty() || words.front().empty())
    return;
  if (llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words.front()))
    inputs.push_back({FileUse::Kind::Other, *program, "the program under test"});
  for (llvm::StringRef word : words.drop_front())
    for (llvm::StringRef path : {word, word.split('=').second})
      if (llvm::sys::fs::exists(path))
        inputs.push_back(
            {FileUse::Kind::Other, path.str(), "an argument of the program under test"});
}

std::vector<FileUse> inputsOf(const Invocation &invocation) {
  using Kind = FileUse::Kind;
  std::vector<FileUse> inputs = {{Kind::Other, "/dev/stdin", "standard input"}};
  for (const std::string &path : invocation.args.operands)
    inputs.push_back({Kind::Model, path, "the model"});
  for (const Option *option : optionsOf(invocation.command))
    for (llvm::StringRef path : invocation.args.list(*option))
      if (option->kind == OptionKind::Path ||
          (option->valueName.ends_with("@FILE") && path.consume_front("@")))
        inputs.push_back({Kind::Option, path.str(), "the input of " + spellingOf(*option), option});
  addProgramFiles(invocation.args.rest, inputs);
  const Sources &sources = invocation.diags.sources;
  for (FileId file : sources.ids())
    if (FileUse read{Kind::Other, sources.name(file), "a part of the model"};
        llvm::none_of(inputs, [&](const FileUse &known) { return known.isSameAs(read); }))
      inputs.push_back(std::move(read));
  return inputs;
}

std::vector<FileUse> outputsOf(const Invocation &invocation, const Model *model) {
  using Kind = FileUse::Kind;
  std::vector<FileUse> outputs;
  for (const Option *option : optionsOf(invocation.command)) {
    std::string path = invocation.args.text(*option);
    if (!option->isOutput() || path.empty())
      continue;
    outputs.push_back({Kind::Option, path, "the output of " + spellingOf(*option), option});
    if (!model)
      continue;
    std::vector<std::string> companions = companionsOf(invocation, *option, *model);
    // That of --adapter is listed under its own option.
    auto named = llvm::find(companions, invocation.args.text(option::AdapterFile));
    if (named != companions.end())
      companions.erase(named);
    for (const std::string &companion : companions)
      outputs.push_back({Kind::Companion, companion,
                         "a file that goes with the tests of " + spellingOf(*option), option});
  }
  return outputs;
}

bool mayShare(const Invocation &invocation, const FileUse &output, const FileUse &input) {
  return invocation.command.mayShareFile && output.kind == FileUse::Kind::Option &&
         input.kind != FileUse::Kind::Other &&
         invocation.command.mayShareFile(invocation, *output.option, input.option);
}

/// Two suites of one model have the same adapter.
bool areSameCompanion(const FileUse &a, const FileUse &b) {
  return a.kind == FileUse::Kind::Companion && b.kind == a.kind && a.option != b.option;
}

} // namespace

bool guardFiles(const Invocation &invocation, const Model *model) {
  std::vector<FileUse> inputs = inputsOf(invocation), outputs = outputsOf(invocation, model);
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    auto input = llvm::find_if(inputs, [&](const FileUse &each) {
      return output->isSameAs(each) && !mayShare(invocation, *output, each);
    });
    auto earlier = std::find_if(outputs.begin(), output, [&](const FileUse &each) {
      return output->isSameAs(each) && !areSameCompanion(*output, each);
    });
    if (input != inputs.end())
      invocation.diags.report(diag::Overwrite, {}, "'{}' is {}, so it cannot be {}", output->path,
                              input->role, output->role);
    else if (earlier != output)
      invocation.diags.report(diag::Overwrite, {}, "'{}' cannot be both {} and {}", output->path,
                              earlier->role, output->role);
  }
  return !hasRefusedFiles(invocation.diags);
}

bool hasRefusedFiles(const Diagnostics &diags) {
  return llvm::any_of(diags.all(),
                      [](const Diagnostic &each) { return each.name == diag::Overwrite.name; });
}

bool isSameFile(llvm::StringRef a, llvm::StringRef b) {
  std::optional<FileIdentity> identity = identityOf(a);
  return identity && identity == identityOf(b);
}

bool mayLoseComments(const Invocation &invocation, FileId file, std::string_view format) {
  const Sources &sources = invocation.diags.sources;
  if (!isSameFile(sources.name(file), invocation.args.text(option::Output)))
    return true;
  Location comment = findComment(sources, file, format);
  return !comment || invocation.diags
                             .report(diag::LostComments, comment,
                                     "the file is written anew, without this or any other comment")
                             .severity == Severity::Warning;
}

} // namespace ambit
