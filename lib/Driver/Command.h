// What a subcommand is, and what it is given when it runs.
#pragma once

#include "Driver/Options.h"
#include "Support/Budget.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

enum class ExitStatus { Done = 0, Finding = 1, BadInput = 2, Undecided = 3 };

/// A value of `--format`, and the extension of `-o` that selects it too.
struct OutputFormat {
  std::string_view name;
  std::string_view extension;
};

/// Of a table whose rows have a `name` and an `extension`.
template <typename Table>
std::vector<OutputFormat> outputFormatsOf(const Table &table) {
  std::vector<OutputFormat> formats;
  formats.reserve(std::size(table));
  for (const auto &row : table)
    formats.push_back({row.name, row.extension});
  return formats;
}

/// The one that the path's extension selects, or null.
const OutputFormat *findByExtension(llvm::ArrayRef<OutputFormat> formats, llvm::StringRef path);

/// Warns if the path's extension promises a kind of file that the `fallback` format is not.
void checkExtension(Diagnostics &diags, llvm::ArrayRef<OutputFormat> formats, llvm::StringRef path,
                    std::string_view fallback);

struct Invocation;

struct Command {
  std::string_view name;
  /// The operands as the usage line shows them. `[NAME]` is optional, `NAME...` repeats, and what
  /// follows `--` is passed on as it is.
  std::string_view operands;
  std::string_view summary;
  /// The first is the default.
  std::vector<OutputFormat> formats;
  /// Besides commonOptions().
  std::vector<const Option *> options;
  ExitStatus (*run)(Invocation &);
  /// Whether the file of an output option may also be that of an input option, or if that is null
  /// the model. Without this function, it never may.
  bool (*mayShareFile)(const Invocation &, const Option &output, const Option *input) = nullptr;
  /// Whether a limit may end the whole process.
  bool hasWatchdog = true;
};

/// Every subcommand, in the order that help lists them.
llvm::ArrayRef<Command> allCommands();

/// Ambit's own.
std::string_view programVersion();

/// The options that every subcommand takes.
llvm::ArrayRef<const Option *> commonOptions();

namespace option {
extern const Option Format, Output, Seed, Jobs, TimeLimit, MaxConfigurations, MaxMemory, Werror,
    Help;
/// For a command whose --time-limit is that of each of its many searches.
extern const Option TotalLimit;
} // namespace option

struct Invocation {
  const Command &command;
  const Arguments &args;
  Diagnostics &diags;
  /// One of the command's formats.
  std::string_view format;
  /// If this is one part of a command, the budget of the whole.
  const Budget *whole = nullptr;

  /// The limits on the command line. Time runs from when a Budget is made of them.
  Limits limits() const;
  /// Those on the whole command, and so without the default time limit, which is only for searches.
  Limits givenLimits() const;
  /// An option's value as a source file, so that messages can point into it.
  Location locate(const Option &option, llvm::StringRef value) const;
  void reject(const Option &option, llvm::StringRef expected) const;
  /// For a step that came to nothing: it has reported either an error or a limit.
  ExitStatus statusWithoutResult() const;
  /// Undecided if there are any.
  ExitStatus reportLimits(llvm::ArrayRef<std::string> limits, Location location = {}) const;
  /// Writes the result to `-o` or standard output. Returns `status`, or BadInput on failure.
  ExitStatus write(ExitStatus status, llvm::function_ref<void(llvm::raw_ostream &)> content) const;
};

} // namespace ambit
