// Reads each file twice: as Ambit does, and with the lexer and the `file` rule that ANTLR
// generates. Prints `accepted` or `refused` for each file on which the two agree, and else how they
// differ.
#include "Parse/Syntax/CodeReader.h"
#include "Parse/Syntax/Reader.h"
#include "Support/Files.h"

#pragma push_macro("EOF")
#undef EOF
#include <AmbitLexer.h>
#pragma pop_macro("EOF")

using namespace ambit;

namespace {

/// The first token on which the scanner differs from the lexer, if there is one.
std::optional<std::string> differingToken(Diagnostics &diags, FileId file,
                                          antlr4::CommonTokenStream &tokens) {
  const Lexicon &lexicon = ambitLexicon();
  Scanner scanner(diags, diags.sources.locate(file, diags.sources.text(file)), lexicon);
  for (antlr4::Token *token : tokens.getTokens()) {
    if (token->getChannel() != antlr4::Token::DEFAULT_CHANNEL)
      continue;
    Lexeme lexeme = scanner.next();
    size_t type = lexeme.type == Rules::PlainBracket ? lexicon.fixed.lookup("[") : lexeme.type;
    if (type != token->getType() || (type != EndOfInput && lexeme.spelling != token->getText()))
      return fmt::format("'{}' is scanned as '{}'", token->getText(), lexeme.spelling);
  }
  return std::nullopt;
}

/// The reader also checks escapes, numbers and repeats, which are no matter for a grammar.
bool isGrammatical(const Diagnostic &diagnostic) {
  return diagnostic.name != diag::TooLarge.name && diagnostic.name != "ill-formed" &&
         llvm::none_of(std::array{"unknown escape", "is not a whole number", "expected two bounds",
                                  "already has a clause", "receives only at"},
                       [&](const char *words) {
                         return llvm::StringRef(diagnostic.message).contains(words);
                       });
}

std::string compare(llvm::StringRef path) {
  Diagnostics diags;
  FileId file = readText(diags, path);
  if (!file)
    return "unreadable";
  antlr4::ANTLRInputStream characters{std::string(diags.sources.text(file))};
  AmbitLexer lexer(&characters);
  antlr4::CommonTokenStream tokens(&lexer);
  Rules parser(&tokens);
  lexer.removeErrorListeners();
  parser.removeErrorListeners();
  tokens.fill();
  bool isAccepted = lexer.getNumberOfSyntaxErrors() == 0;
  if (isAccepted) {
    std::optional<std::string> difference = differingToken(diags, file, tokens);
    // To the lexer, a comment that is not closed is '/' and '*', which no rule takes.
    if (difference && !diags.hasErrors())
      return *difference;
    parser.file();
    isAccepted = parser.getNumberOfSyntaxErrors() == 0;
  }
  readSyntax(diags, file);
  auto error = llvm::find_if(diags.all(), isGrammatical);
  if (isAccepted != (error == diags.all().end()))
    return isAccepted ? "only Ambit refuses it: " + error->message : "only the grammar refuses it";
  return isAccepted ? "accepted" : "refused";
}

} // namespace

int main(int argc, char **argv) {
  for (const char *path : llvm::ArrayRef(argv, argc).drop_front())
    print(llvm::outs(), "{}: {}\n", path, compare(path));
}
