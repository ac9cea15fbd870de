// The tokens of a file, in nested groups, with what may stand between each two.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace ambit {

struct SourceLayout {
  enum class Separator : uint8_t {
    None,
    Space,
    /// A space, or a line break if the next item of the group would not fit.
    Fill,
    /// A line break if the whole group does not fit, and otherwise a space.
    Break,
    /// The same, and otherwise nothing.
    TightBreak,
    Line,
  };

  /// Where a separator is in its group. A blank line is kept only `Between` items.
  enum class Position : uint8_t {
    Between,
    Opening,
    /// The token is not indented, but comments before it are.
    Closing,
    /// Neither is indented, as before `else`.
    Joining,
  };

  /// Where the further lines of a group start.
  enum class Indent : uint8_t {
    None,
    /// Below its first token.
    Aligned,
    /// Two levels further in than the line that it starts on.
    Hanging,
    /// One level further in than that line.
    Nested,
    /// One level further in than the line that its parent starts on.
    Body,
  };

  struct Token {
    /// A view into the source.
    llvm::StringRef spelling;
    /// These three describe what comes before it.
    Separator separator;
    Position position;
    /// The innermost group that has both this token and the last.
    uint32_t group;
  };

  struct Group {
    Indent indent;
    uint32_t parent;
    /// Its tokens, without `end`.
    uint32_t first, end;
    /// It is broken exactly when its parent is.
    bool breaksWithParent;
  };

  llvm::StringRef source;
  /// The last is empty, and marks the end of the source.
  std::vector<Token> tokens;
  /// In the order in which they begin. The first is the whole file.
  std::vector<Group> groups;
};

/// Chooses the line breaks, and puts back the comments that the source has between the tokens.
std::string printLayout(const SourceLayout &layout);

} // namespace ambit
