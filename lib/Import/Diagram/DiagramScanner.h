// Cuts a diagram into the tokens of grammar/StateDiagram.g4.
#pragma once

#include "Import/Diagram/Diagram.h"
#include "Parse/Syntax/Scanner.h"

namespace ambit::diagram {

/// The grammar's numbers for the tokens that only diagrams have.
struct DiagramLexicon : Lexicon {
  size_t arrow, label, stereotype, style, separator, other;
};

class DiagramScanner {
public:
  DiagramScanner(Diagnostics &diags, const Source &source, const DiagramLexicon &lexicon)
      : diags(diags), lexicon(lexicon), file(source.body.file),
        isMermaid(source.language == Language::Mermaid), rest(diags.sources.text(source.body)) {}

  /// What is left of the line where the next statement starts. Empty at the end.
  llvm::StringRef peekLine();
  /// Up to the end of the line, or a brace.
  std::vector<Lexeme> statement();
  void skipLine();
  /// Skips lines up to and including the first for which `isLast` holds; false if there is none.
  bool skipLines(llvm::function_ref<bool(llvm::StringRef)> isLast);
  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }

private:
  llvm::StringRef line() const;
  void skipSpace();
  Lexeme take(size_t type, size_t length);
  Lexeme token();
  size_t arrowLength() const;
  size_t nameLength() const;
  size_t labelLength() const;

  Diagnostics &diags;
  const DiagramLexicon &lexicon;
  FileId file;
  bool isMermaid;
  llvm::StringRef rest;
};

} // namespace ambit::diagram
