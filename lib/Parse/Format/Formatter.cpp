#include "Parse/Formatter.h"

#include "Parse/Format/LayoutBuilder.h"
#include "Parse/Syntax/Reader.h"

namespace ambit {
namespace {

/// Parses a file that has no errors, a member at a time.
class MemberWalk {
public:
  MemberWalk(Diagnostics &diags, FileId file)
      : builder(diags.sources.text(file)),
        scanner(diags, diags.sources.locate(file, diags.sources.text(file)), ambitLexicon()) {
    parser.setErrorHandler(std::make_shared<antlr4::BailErrorStrategy>());
    parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  SourceLayout run() && {
    for (; window.at(0).type != EndOfInput; window.drop(window.index())) {
      parser.reset();
      if (window.at(0).spelling == ";") {
        builder.addSemicolon(&window.at(0));
        window.consume();
      } else if (window.at(0).spelling == "}") {
        builder.closeMembers(&window.at(0));
        window.consume();
        openers.pop_back();
      } else {
        addMember();
      }
    }
    return std::move(builder).finish();
  }

private:
  void addMember() {
    antlr4::ParserRuleContext *member = parseMember();
    builder.addMember(member);
    if (spellingOf(member->stop) == "{")
      openers.push_back(spellingOf(member->start));
  }

  antlr4::ParserRuleContext *parseMember() {
    if (openers.empty())
      return parser.topLevel();
    if (openers.back() == "lts")
      return parser.ltsMember();
    if (openers.back() == "system" || openers.back() == "body")
      return parser.bodyMember();
    return parser.chartMember();
  }

  LayoutBuilder builder;
  Scanner scanner;
  TokenWindow window{[this] { return scanner.next(); }};
  Rules parser{&window};
  /// The first word of each model, state or body that is open.
  std::vector<llvm::StringRef> openers;
};

} // namespace

std::optional<std::string> formatSource(Diagnostics &diags, FileId file) {
  size_t errorsBefore = diags.errorCount();
  // The reader also holds the file to the limits on size and nesting.
  if (readSyntax(diags, file).isAbandoned || diags.errorCount() != errorsBefore)
    return std::nullopt;
  return printLayout(MemberWalk(diags, file).run());
}

} // namespace ambit
