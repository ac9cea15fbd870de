// Cuts Estelle text into tokens.
#pragma once

#include "Parse/Syntax/Scanner.h"

namespace ambit {

class PascalScanner {
public:
  PascalScanner(Diagnostics &diags, FileId file, const Lexicon &lexicon)
      : diags(diags), lexicon(lexicon), file(file), rest(diags.sources.text(file)) {}

  Lexeme next();

private:
  Lexeme take(size_t type, size_t length);
  void skipSpace();
  Lexeme text();
  void complain(size_t length, const std::string &message);

  Diagnostics &diags;
  const Lexicon &lexicon;
  FileId file;
  llvm::StringRef rest;
  bool damaged = false;
};

/// What a quoted text stands for.
std::string unquotePascal(llvm::StringRef spelling);

} // namespace ambit
