#include "IR/Names.h"
#include "Import/Diagram/Preprocessor.h"
#include "Import/Script/Script.h"
#include "Parse/Syntax/MemberParser.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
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

/// Text that spans lines and has no behaviour.
struct SkippedBlock {
  const char *start, *end;
  bool isInMermaid = false;
};

/// A colon makes a note one of a single line, unless it is part of a colour.
constexpr SkippedBlock SkippedBlocks[] = {
    {R"(^note +(left|right|top|bottom|on|of|as)( ([^:#]|#([^ :]|:[[:alnum:]])*)*)?\{$)", "^}$"},
    {R"(^note +(left|right|top|bottom|on|of|as)( ([^:#]|#([^ :]|:[[:alnum:]])*)*)?$)",
     "^end ?note$", true},
    {"^((left|right|center) +)?(title|header|footer|caption)$",
     "^end ?(title|header|footer|caption)$"},
    {"^legend( +(top|bottom|left|right|center))*$", "^end ?legend$"},
    {"^<style>", "</style>$"},
};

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
      : diags(diags), language(source.language), scanner(diags, source, lexicon) {
    addFixedTokens(parser, lexicon);
    parser.removeErrorListeners();
    parser.setErrorHandler(std::make_shared<GiveUp>());
    for (auto [start, end, isInMermaid] : SkippedBlocks)
      if (isInMermaid || !isMermaid)
        blocks.emplace_back(llvm::Regex(start, llvm::Regex::IgnoreCase),
                            llvm::Regex(end, llvm::Regex::IgnoreCase));
  }

  std::vector<Statement> run() {
    for (llvm::StringRef line; !diags.saturated();) {
      line = scanner.peekLine();
      if (line.empty())
        break;
      size_t before = statements.size();
      if ((isMermaid || !preprocessor.consume(line)) && !skipLooks(line))
        parse(line);
      for (const Statement &statement : llvm::drop_begin(statements, before))
        preprocessor.vet(statement);
    }
    std::erase_if(statements, [&](const Statement &statement) {
      return statement.kind == Statement::Kind::Transition &&
             (notes.contains(statement.subject.name.text) ||
              notes.contains(statement.target.name.text));
    });
    return std::move(statements);
  }

private:
  /// Skips what the grammar does not cover, since it spans lines or is free text.
  bool skipLooks(llvm::StringRef line) {
    std::string lower = line.take_while(llvm::isAlpha).lower();
    llvm::StringRef word = lower;
    if (word == "note")
      recordNote(line);
    bool isOneLine = isMermaid ? isAccessibilityText(line)
                               : line.starts_with("<style>") && line.ends_with("</style>");
    if (!isOneLine && llvm::is_contained({"", "note", "left", "right", "center", "title", "header",
                                          "footer", "caption", "legend"},
                                         word))
      for (const auto &[start, end] : blocks)
        if (start.match(line)) {
          scanner.skipBlock([&, &end = end](llvm::StringRef each) { return end.match(each); });
          return true;
        }
    bool hasBraces =
        isMermaid
            ? isOneLine && !line.split('{').first.contains(':')
            : line.ends_with("{") && line.drop_front(word.size()).find_first_of(" \t{") == 0 &&
                  llvm::is_contained({"skinparam", "skinparamlocked", "sprite", "json", "map"},
                                     word);
    if (hasBraces)
      scanner.skipBraces();
    else if (isOneLine)
      scanner.skipLine();
    return hasBraces || isOneLine;
  }

  /// `note "text" as N` or `note as N`.
  void recordNote(llvm::StringRef line) {
    llvm::StringRef rest = line.drop_front(4).ltrim();
    if (rest.starts_with("\""))
      rest = rest.rsplit('"').second.ltrim();
    if (rest.consume_front_insensitive("as ") && wordLength(rest.ltrim()) != 0)
      notes.insert(rest.ltrim().take_front(wordLength(rest.ltrim())));
  }

  void parse(llvm::StringRef line) {
    constexpr size_t MaxTokens = 500;
    window.drop(window.size());
    pending = scanner.statement();
    pending.resize(std::min(pending.size(), MaxTokens));
    taken = 0;
    parser.reset();
    try {
      if (isMermaid)
        read(parser.mermaidStatement(), line);
      else if (Grammar::StatementContext *statement = parser.plantUmlStatement()->statement())
        read(statement);
      else // Its text may have braces and semicolons.
        scanner.skipLine();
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

  void read(Grammar::MermaidStatementContext *whole, llvm::StringRef line) {
    if (whole->mention())
      read(whole->mention());
    if (whole->statement())
      read(whole->statement());
    if (!whole->item().empty())
      diags.report(diag::Assumed, scanner.locate(line),
                   "a name has no spaces in Mermaid, so each word here is a state of its own");
    for (Grammar::ItemContext *item : whole->item())
      item->transition()    ? read(item->transition())
      : item->description() ? read(item->description())
                            : read(item->mention());
  }

  void read(Grammar::MentionContext *mention) {
    add(Statement::Kind::Mention, mention).subject = endpoint(mention->name(), mention->trait());
  }

  void read(Grammar::TransitionContext *arrow) {
    llvm::StringRef spelling = lexemeOf(arrow->Arrow()->getSymbol()).spelling;
    if (spelling.contains_insensitive("hidden"))
      return;
    Statement &statement = add(Statement::Kind::Transition, arrow);
    statement.location = statement.location.through(lexemeOf(arrow->right->stop).location);
    statement.subject = endpoint(arrow->left);
    statement.target = endpoint(arrow->right);
    if (spelling.starts_with("<"))
      std::swap(statement.subject, statement.target);
    statement.label = label(arrow->Label(), /*endsAtSemicolon=*/isMermaid);
  }

  void read(Grammar::DescriptionContext *description) {
    Statement &statement = add(Statement::Kind::Mention, description);
    statement.subject = endpoint(description->name(), {});
    statement.label = label(description->Label());
  }

  void read(Grammar::StatementContext *context) {
    using enum Statement::Kind;
    if (context->transition()) {
      read(context->transition());
    } else if (context->description()) {
      read(context->description());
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
    if (context->Bar())
      result = {.name = {lexemeOf(context->start).spelling.trim('=').str(), result.name.location},
                .kind = VertexKind::Fork,
                .isBar = true};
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

  Snippet label(antlr4::tree::TerminalNode *node, bool endsAtSemicolon = false) const {
    if (!node)
      return {};
    llvm::StringRef text = lexemeOf(node->getSymbol()).spelling.drop_front().trim();
    if (endsAtSemicolon)
      text = beforeSemicolon(text);
    Snippet result{withoutMarkup(text, language), scanner.locate(text)};
    return result.slice(result.text);
  }

  /// Mermaid ends a label there. The further statements of an action are kept, as their author
  /// meant.
  llvm::StringRef beforeSemicolon(llvm::StringRef text) const {
    for (size_t at = 0; (at = text.find(';', at)) != llvm::StringRef::npos; ++at) {
      llvm::StringRef own = text.take_front(at),
                      rest = text.substr(at + 1).split("%%").first.trim("; \t");
      size_t opener = own.find_last_of("#& ;");
      if (opener != llvm::StringRef::npos && llvm::StringRef("#&").contains(own[opener]))
        continue;
      if (own.contains('/') || own.contains("%%"))
        break;
      if (!rest.empty())
        diags.report(diag::Assumed, scanner.locate(rest),
                     "Mermaid ends a label at ';', so Ambit skips this; '#59;' is a semicolon");
      return own;
    }
    return text;
  }

  Diagnostics &diags;
  Language language;
  bool isMermaid = language == Language::Mermaid;
  DiagramLexicon lexicon{{Grammar::Word, Grammar::Text, Grammar::Text, Grammar::Word, EndOfInput},
                         Grammar::Arrow,
                         Grammar::Label,
                         Grammar::Stereotype,
                         Grammar::Style,
                         Grammar::Bar,
                         Grammar::Separator,
                         Grammar::Other};
  DiagramScanner scanner;
  Preprocessor preprocessor{diags, scanner};
  /// The names of floating notes, to which arrows may be drawn.
  llvm::StringSet<> notes;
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
