// Reads what `git diff`, `git format-patch` and `diff -u` write.
#pragma once

#include "Support/Diagnostics.h"

#include <optional>

namespace ambit {

/// Neighbouring lines that are removed, and those that are added in their place.
struct LineEdit {
  /// In the old file: the first line that is removed, or else the one that follows the new lines.
  uint32_t line = 0;
  uint32_t removed = 0;
  bool adds = false;
  /// No new line is indented less than the first that is removed, or else than the line before.
  bool keepsDepth = false;
};

struct ChangedFile {
  /// Without `a/`, or whatever else tells the old tree from the new one.
  std::string path;
  /// If it is another, such as after a rename.
  std::string newPath;
  Location location;
  std::vector<LineEdit> edits;
  /// It is new, deleted, renamed or binary, or for another reason `edits` do not say what changed.
  bool isWhole = false;
};

/// Absent after an error. A blank file has no changes.
std::optional<std::vector<ChangedFile>> readUnifiedDiff(Diagnostics &diags, llvm::StringRef path);

} // namespace ambit
