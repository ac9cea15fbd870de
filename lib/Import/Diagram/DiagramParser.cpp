#include "Import/Diagram/DiagramScanner.h"
#include "Parse/Syntax/MemberParser.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Regex.h>

#pragma push_macro("EOF")
#undef EOF
#include <StateDiagramParser.h>
#pragma pop_macro("EOF")

namespace ambit::diagram {
namespace {

using Grammar = StateDiagramParser;
using uml::VertexKind;

bool isAccessibilityText(llvm::StringRef line) {
  return (line.consume_front("accTitle") || line.consume_front("accDescr")) &&
         line.ltrim().find_first_of(":{") == 0;
}

/// Text that spans lines and has no behaviour: how it starts, and how it ends.
constexpr std::pair<const char *, const char *> SkippedBlocks[] = {
    {R"(^note +((left|right|top|bottom|on +link)( [^:]*)?|as +[^:]*)$)", "^end ?note$"},
    {"^((left|right|center) +)?(title|header|footer)$", "^end ?(title|header|footer)$"},
    {"^legend( +(top|bottom|left|right|center))*$", "^end ?legend$"},
    {"^<style>$", "</style>$"},
};

/// Mermaid writes `;` as `#59;` and `"` as `#quot;`. PlantUML writes `&#59;`.
bool appendEntity(llvm::StringRef &text, llvm::StringRef opener, std::string &out) {
  if (!text.starts_with(opener))
    return false;
  llvm::StringRef name = text.drop_front(opener.size()).take_while(llvm::isAlnum);
  if (!text.substr(opener.size() + name.size()).starts_with(";"))
    return false;
  unsigned code = llvm::StringSwitch<unsigned>(name)
                      .Case("quot", '"')
                      .Case("amp", '&')
                      .Case("lt", '<')
                      .Case("gt", '>')
                      .Case("colon", ':')
                      .Case("nbsp", ' ')
                      .Default(0);
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char *end = bytes.data();
  if ((code == 0 && (name.getAsInteger(10, code) || code == 0)) ||
      !llvm::ConvertCodePointToUTF8(code, end))
    return false;
  out.append(bytes.data(), end);
  text = text.drop_front(opener.size() + name.size() + 1);
  return true;
}

/// Throws the first token that does not fit.
class GiveUp final : public antlr4::DefaultErrorStrategy {
public:
  void sync(antlr4::Parser * /*parser*/) override {}
  antlr4::Token *recoverInline(antlr4::Parser *parser) override {
    throw Lexeme(lexemeOf(parser->getCurrentToken()));
  }
  void reportError(antlr4::Parser * /*parser*/,
                   const antlr4::RecognitionException &error) override {
    throw Lexeme(lexemeOf(error.getOffendingToken()));
  }
};

class StatementParser {
public:
  StatementParser(Diagnostics &diags, const Source &source)
      : diags(diags), isMermaid(source.language == Language::Mermaid),
        scanner(diags, source, lexicon) {
    addFixedTokens(parser, lexicon);
    parser.removeErrorListeners();
    parser.setErrorHandler(std::make_shared<GiveUp>());
    for (auto [start, end] : SkippedBlocks)
      blocks.emplace_back(llvm::Regex(start, llvm::Regex::IgnoreCase),
                          llvm::Regex(end, llvm::Regex::IgnoreCase));
  }

  std::vector<Statement> run() {
    for (llvm::StringRef line; !diags.saturated();) {
      line = scanner.peekLine();
      if (line.empty())
        break;
      if (!skipBlock(line) && !skipDirective(line))
        parse(line);
    }
    return std::move(statements);
  }

private:
  bool skipBlock(llvm::StringRef line) {
    auto skipThrough = [&](llvm::function_ref<bool(llvm::StringRef)> isLast) {
      if (!scanner.skipLines(isLast))
        diags.report(diag::Syntax, scanner.locate(line), "this block is never closed");
      return true;
    };
    std::string word = line.take_while(llvm::isAlpha).lower();
    if (llvm::is_contained(
            {"", "note", "left", "right", "center", "title", "header", "footer", "legend"},
            llvm::StringRef(word)))
      for (const auto &[start, end] : blocks)
        if (start.match(line))
          return skipThrough([&, &end = end](llvm::StringRef each) { return end.match(each); });
    int depth = static_cast<int>(line.count('{') - line.count('}'));
    return depth > 0 &&
           llvm::is_contained({"skinparam", "sprite", "json", "accdescr"}, llvm::StringRef(word)) &&
           skipThrough([&](llvm::StringRef each) {
             depth += static_cast<int>(each.count('{') - each.count('}'));
             return depth <= 0;
           });
  }

  bool skipDirective(llvm::StringRef line) {
    llvm::StringRef word = line.drop_front().take_while(llvm::isAlpha);
    if (isMermaid ? !isAccessibilityText(line)
                  : !line.starts_with("!") && !line.starts_with("<style>"))
      return false;
    if (llvm::is_contained({"if", "ifdef", "ifndef", "while", "foreach", "procedure", "function",
                            "definelong", "unquoted"},
                           word))
      diags.report(diag::Unsupported, scanner.locate(line),
                   "Ambit does not run the preprocessor; 'plantuml -preproc' writes the result");
    else if (line.starts_with("!") && word != "theme" && word != "pragma" &&
             !word.starts_with("end") && !word.starts_with("else"))
      diags.report(diag::Assumed, scanner.locate(line),
                   "Ambit does not run the preprocessor, and takes this for styling");
    scanner.skipLine();
    return true;
  }

  void parse(llvm::StringRef line) {
    constexpr size_t MaxTokens = 500;
    window.drop(window.size());
    pending = scanner.statement();
    pending.resize(std::min(pending.size(), MaxTokens));
    taken = 0;
    parser.reset();
    try {
      if (isMermaid) {
        Grammar::MermaidStatementContext *whole = parser.mermaidStatement();
        if (whole->mention())
          add(Statement::Kind::Mention, whole).subject =
              endpoint(whole->mention()->name(), whole->mention()->trait());
        read(whole->statement());
      } else {
        read(parser.plantUmlStatement()->statement());
      }
    } catch (const Lexeme &last) {
      diags.report(diag::Syntax, last.type == EndOfInput ? scanner.locate(line) : last.location,
                   "expected a state, a transition or a note of a {} state diagram",
                   isMermaid ? "Mermaid" : "PlantUML");
      scanner.skipLine();
    }
  }

  Statement &add(Statement::Kind kind, antlr4::ParserRuleContext *context) {
    return statements.emplace_back(Statement{kind, lexemeOf(context->start).location});
  }

  void read(Grammar::StatementContext *context) {
    using enum Statement::Kind;
    if (!context)
      return;
    if (Grammar::TransitionContext *arrow = context->transition()) {
      Statement &statement = add(Transition, arrow);
      statement.location = statement.location.through(lexemeOf(arrow->right->stop).location);
      statement.subject = endpoint(arrow->left);
      statement.target = endpoint(arrow->right);
      if (lexemeOf(arrow->Arrow()->getSymbol()).spelling.starts_with("<"))
        std::swap(statement.subject, statement.target);
      statement.label = label(arrow->Label());
      if (lexemeOf(arrow->Arrow()->getSymbol()).spelling.contains_insensitive("hidden"))
        statements.pop_back();
    } else if (Grammar::DescriptionContext *description = context->description()) {
      Statement &statement = add(Mention, description);
      statement.subject = endpoint(description->name(), {});
      statement.label = label(description->Label());
    } else if (context->declaration()) {
      declare(context->declaration());
    } else if (context->open && !statements.empty() && statements.back().kind == Declaration &&
               !statements.back().opens) {
      statements.back().opens = true;
    } else if (context->open) {
      throw Lexeme(lexemeOf(context->open));
    } else {
      add(context->close ? Close : Separator, context);
    }
  }

  void declare(Grammar::DeclarationContext *context) {
    bool isFrame = lexemeOf(context->kind).spelling.equals_insensitive("frame");
    Statement &statement =
        add(isFrame ? Statement::Kind::OpenFrame : Statement::Kind::Declaration, context);
    Grammar::NameContext *name = context->names.back(), *caption = context->names.front();
    if (name->Text() && !caption->Text())
      std::swap(name, caption);
    statement.subject = endpoint(name, context->trait());
    statement.caption = endpoint(caption, {}).name.text;
    statement.label = label(context->Label());
    statement.opens = context->open;
  }

  Endpoint endpoint(Grammar::EndpointContext *context) {
    Endpoint result{{"", lexemeOf(context->start).location}, context->terminal != nullptr};
    if (context->name())
      result = endpoint(context->name(), context->trait());
    if (context->history) {
      result.isHistoryOf = true;
      result.kind = lexemeOf(context->history).spelling == "[H]" ? VertexKind::ShallowHistory
                                                                 : VertexKind::DeepHistory;
    }
    return result;
  }

  Endpoint endpoint(Grammar::NameContext *name,
                    const std::vector<Grammar::TraitContext *> &traits) {
    const Lexeme &word = lexemeOf(name->start);
    Endpoint result{{word.spelling.trim('"').str(), word.location}};
    for (Grammar::TraitContext *trait : traits)
      result.kind = llvm::StringSwitch<std::optional<VertexKind>>(
                        lexemeOf(trait->start).spelling.trim("<[ ]>").lower())
                        .Case("parallel", VertexKind::Parallel)
                        .Case("choice", VertexKind::Choice)
                        .Case("junction", VertexKind::Junction)
                        .Case("fork", VertexKind::Fork)
                        .Case("join", VertexKind::Join)
                        .Case("start", VertexKind::Initial)
                        .Case("end", VertexKind::Final)
                        .Case("history", VertexKind::ShallowHistory)
                        .Case("history*", VertexKind::DeepHistory)
                        .Cases("entrypoint", "inputpin", "expansioninput", VertexKind::EntryPoint)
                        .Cases("exitpoint", "outputpin", "expansionoutput", VertexKind::ExitPoint)
                        .Default(result.kind);
    return result;
  }

  Snippet label(antlr4::tree::TerminalNode *node) const {
    if (!node)
      return {};
    llvm::StringRef text = lexemeOf(node->getSymbol()).spelling.drop_front().trim();
    Snippet result{"", scanner.locate(text)};
    bool isQuoted = false;
    while (!text.empty() && !(isMermaid && text.starts_with("%%"))) {
      if (!isMermaid && text.starts_with("/'") && text.contains("'/")) {
        text = text.drop_front(2).split("'/").second;
      } else if (!isQuoted && (text.consume_front("\\n") || text.consume_front("\\l") ||
                               text.consume_front("\\r") || text.consume_front("<br>") ||
                               text.consume_front("<br/>") || text.consume_front("<br />"))) {
        result.text += '\n';
      } else if (text.consume_front("\\\r\n") || text.consume_front("\\\n") ||
                 text.consume_front("\u00A0")) {
        result.text += ' ';
      } else if (!appendEntity(text, isMermaid ? "#" : "&#", result.text)) {
        isQuoted ^= text.front() == '"';
        result.text += text.front();
        text = text.drop_front();
      }
    }
    return result.slice(result.text);
  }

  Diagnostics &diags;
  bool isMermaid;
  DiagramLexicon lexicon{{Grammar::Word, Grammar::Text, Grammar::Text, Grammar::Word, EndOfInput},
                         Grammar::Arrow,
                         Grammar::Label,
                         Grammar::Stereotype,
                         Grammar::Style,
                         Grammar::Separator,
                         Grammar::Other};
  DiagramScanner scanner;
  std::vector<std::pair<llvm::Regex, llvm::Regex>> blocks;
  std::vector<Lexeme> pending;
  size_t taken = 0;
  TokenWindow window{
      [this] { return taken < pending.size() ? pending[taken++] : Lexeme{EndOfInput}; }};
  Grammar parser{&window};
  std::vector<Statement> statements;
};

} // namespace

std::vector<Statement> parseStatements(Diagnostics &diags, const Source &source) {
  return StatementParser(diags, source).run();
}

} // namespace ambit::diagram
