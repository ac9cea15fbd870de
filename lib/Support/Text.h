// Small helpers for wording messages and laying out text.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace ambit {

/// The candidate that `written` is most likely a misspelling of, if any is close.
std::optional<std::string> nearestName(llvm::StringRef written,
                                       llvm::ArrayRef<std::string> candidates);

/// "1 test", "2 tests". Give `plural` where it is not `noun` and an s.
std::string counted(uint64_t count, llvm::StringRef noun, llvm::StringRef plural = {});

/// The number of terminal columns that `text` fills.
size_t displayWidth(llvm::StringRef text);

/// `text` in double quotes, with C's escapes for quotes, backslashes and control characters.
std::string quote(llvm::StringRef text);

/// `text` for a line or a table cell of Markdown, where none of it is taken for markup.
std::string markdownText(llvm::StringRef text);
/// A fenced block, without a last newline. The fence is longer than any run of backticks inside.
std::string markdownCode(llvm::StringRef language, llvm::StringRef code);

/// The `name` of each row of a table.
template <typename Table>
std::vector<std::string> namesOf(const Table &table) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto &row : table)
    names.emplace_back(row.name);
  return names;
}

/// The row of a table that has this `name`, or null.
template <typename Table>
auto *findNamed(const Table &table, std::string_view name) {
  auto row = std::find_if(std::begin(table), std::end(table),
                          [&](const auto &each) { return std::string_view(each.name) == name; });
  return row == std::end(table) ? nullptr : &*row;
}

} // namespace ambit
