// The lines of formatted text, as they are written.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace ambit {

class FormattedLines {
public:
  static constexpr size_t Width = 100;

  /// `text` may have several lines, of which the later ones stay as they are.
  void write(llvm::StringRef text);
  /// Ends the line with a comment, which lines up with those of the neighbouring lines.
  void writeTrailing(llvm::StringRef comment) { lines.back().trailing = comment; }
  /// `breaks` is as in the source; a run of blank lines becomes one.
  void startLine(size_t indentation, unsigned breaks);

  size_t column() const { return lines.back().width; }
  size_t indentation() const { return lines.back().indentation; }
  size_t count() const { return lines.size(); }

  std::string join(llvm::StringRef ending) const;

private:
  struct Line {
    size_t indentation = 0;
    /// Without the trailing comment.
    size_t width = 0;
    std::string text;
    llvm::StringRef trailing;
  };

  /// The end of the lines from `first` whose trailing comments can share a column, and that column.
  std::pair<size_t, size_t> alignedRun(size_t first) const;

  std::vector<Line> lines{1};
};

} // namespace ambit
