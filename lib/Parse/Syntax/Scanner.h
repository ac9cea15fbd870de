// Cuts Ambit text into tokens, several times as fast as a generated lexer does.
#pragma once

#include "Support/Diagnostics.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

/// A grammar's numbers for its kinds of token.
struct Lexicon {
  size_t word, quotedName, text, number, end;
  /// Keywords and punctuation.
  llvm::StringMap<size_t> fixed;
  /// For a '[' whose ']' has no '.', ',' or ')' after it, if the grammar takes that hint.
  size_t plainBracket = 0;

  /// Sorted.
  std::vector<std::string> keywords() const;
};

struct Lexeme {
  size_t type = 0;
  llvm::StringRef spelling;
  Location location;
  /// An error in it, or just before it, has been reported.
  bool isDamaged = false;
};

class Scanner {
public:
  Scanner(Diagnostics &diags, Location range, const Lexicon &lexicon)
      : diags(diags), lexicon(lexicon), file(range.file), rest(diags.sources.text(range)) {}

  Lexeme next();

private:
  Lexeme take(size_t type, size_t length);
  void skipSpace();
  size_t numberLength() const;
  bool mayStartSubscript() const;
  Lexeme quoted();
  void skipStrayCharacter();
  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }

  Diagnostics &diags;
  const Lexicon &lexicon;
  FileId file;
  llvm::StringRef rest;
  bool damaged = false;
  unsigned lastStrayLine = 0;
};

/// The length of the comment that `text` starts with, without its line's ending. It is 0 if there
/// is none, and npos if it is not closed.
size_t commentLength(llvm::StringRef text);

/// What a text or quoted name stands for. Reports bad escapes.
std::string unquote(Diagnostics &diags, const Lexeme &lexeme);

/// The size of a whole number, or of a duration in milliseconds. Nothing after an error.
std::optional<uint64_t> magnitudeOf(Diagnostics &diags, const Lexeme &lexeme);

} // namespace ambit
