// The comments and line breaks between two tokens.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace ambit {

struct Trivia {
  struct Comment {
    llvm::StringRef text;
    unsigned breaksBefore;

    /// Whether a token may not follow it on its last line.
    bool endsLine() const {
      return text.starts_with("//") || text.find_first_of("\r\n") != llvm::StringRef::npos;
    }
  };

  /// `text` holds nothing but spaces and whole comments.
  explicit Trivia(llvm::StringRef text);

  /// Whether the comments cannot stand within a line.
  bool needsBreak() const;

  llvm::SmallVector<Comment, 0> comments;
  /// After the last comment, if there is one.
  unsigned breaksAfter = 0;
};

} // namespace ambit
