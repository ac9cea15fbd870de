// Cuts a diagram into the tokens of grammar/StateDiagram.g4.
#pragma once

#include "Import/Diagram/Diagram.h"
#include "Parse/Syntax/Scanner.h"

namespace ambit::diagram {

/// The grammar's numbers for the tokens that only diagrams have.
struct DiagramLexicon : Lexicon {
  size_t arrow, label, stereotype, style, bar, separator, other;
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
  /// Skips this line, and those up to and including the first for which `isLast` holds.
  void skipBlock(llvm::function_ref<bool(llvm::StringRef)> isLast);
  /// Skips this line, and further ones while a brace is open.
  void skipBraces();
  /// Scans `range` next, and then goes on from here.
  void enter(Location range);
  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }

private:
  llvm::StringRef line() const;
  void skipSpace();
  Lexeme take(size_t type, size_t length);
  Lexeme token();
  size_t arrowLength() const;
  size_t nameLength() const;
  size_t styleLength() const;
  size_t labelLength() const;

  Diagnostics &diags;
  const DiagramLexicon &lexicon;
  FileId file;
  bool isMermaid;
  llvm::StringRef rest;
  /// What is left of the files that include this one.
  std::vector<Location> suspended;
};

} // namespace ambit::diagram
