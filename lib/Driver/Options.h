// The description of an option, from which parsing and help both follow.
#pragma once

#include "Support/Diagnostics.h"

#include <optional>

namespace ambit {

enum class OptionKind {
  Flag,         ///< Takes no value.
  Text,         ///< Any text, or one of `choices`.
  List,         ///< Texts separated by commas; the option may be repeated.
  OptionalList, ///< A list whose value, if it has one, follows an equals sign.
  Path,         ///< A file that is read; the option may be repeated.
  OutputPath,   ///< A file that is written.
  SuitePath,    ///< The same for a suite, whose format the extension decides.
  Count,        ///< A whole number.
  Number,       ///< A decimal number.
  Size,         ///< Megabytes, or a number followed by K, M or G.
};

struct Option {
  std::string_view name;
  OptionKind kind = OptionKind::Flag;
  /// What help calls the value.
  std::string_view valueName;
  std::string_view help;
  std::string_view defaultValue;
  std::vector<std::string> (*choices)() = nullptr;
  char letter = 0;
  /// The least value of a count, number or size.
  double minimum = 0;

  bool isOutput() const { return kind == OptionKind::OutputPath || kind == OptionKind::SuitePath; }
  bool isFile() const { return kind == OptionKind::Path || isOutput(); }
  bool needsValue() const { return kind != OptionKind::Flag && kind != OptionKind::OptionalList; }
};

/// A parsed command line. Values have been checked against their option's kind, and an option
/// that was not given has its default.
class Arguments {
public:
  static std::optional<Arguments> parse(llvm::ArrayRef<std::string> words,
                                        llvm::ArrayRef<const Option *> options, Diagnostics &diags);

  bool has(const Option &option) const;
  /// The last value given.
  std::string text(const Option &option) const;
  /// Every value given.
  std::vector<std::string> list(const Option &option) const;
  /// The value of a count, or of a size in bytes.
  uint64_t count(const Option &option) const;
  double number(const Option &option) const;

  std::vector<std::string> operands;
  /// The words after `--`.
  std::vector<std::string> rest;

private:
  bool accept(const Option &option, llvm::StringRef value, Diagnostics &diags);

  std::vector<std::pair<std::string_view, std::string>> given;
};

} // namespace ambit
