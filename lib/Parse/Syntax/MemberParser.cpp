#include "Parse/Syntax/MemberParser.h"

#include "IR/Names.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// Each edit parses the member again, so errors further in than this are only explained.
constexpr size_t MaxRepairedTokens = 2000;
/// In one file, edits parse about this many tokens again.
constexpr size_t MaxReparsedTokens = 500'000;
/// What an attempt costs besides its tokens.
constexpr size_t TokensAnAttempt = 50;
/// An edit must get the parser this many tokens further.
constexpr size_t ConvincingProgress = 3;

constexpr llvm::StringLiteral MissingName = "<missing>";

int bracketChange(const Lexeme &lexeme, llvm::StringRef opening, llvm::StringRef closing) {
  if (lexeme.spelling.size() != 1)
    return 0;
  return opening.contains(lexeme.spelling[0]) - closing.contains(lexeme.spelling[0]);
}

std::string shown(const Lexeme &lexeme) {
  constexpr size_t Longest = 40;
  if (lexeme.type == EndOfInput)
    return "the end of the input";
  return lexeme.spelling.size() > Longest ? "this text" : fmt::format("'{}'", lexeme.spelling);
}

} // namespace

void addFixedTokens(const antlr4::Parser &parser, Lexicon &lexicon) {
  const antlr4::dfa::Vocabulary &vocabulary = parser.getVocabulary();
  for (size_t type = 1; type <= vocabulary.getMaxTokenType(); ++type) {
    std::string literal(vocabulary.getLiteralName(type));
    // ANTLR 4.13 escapes a question mark twice, for fear of trigraphs.
    if (literal == "'\\u003F'")
      literal = "'?'";
    if (!literal.empty())
      lexicon.fixed[llvm::StringRef(literal).drop_front().drop_back()] = type;
  }
}

struct MemberParser::Failure {
  size_t position;
  /// What should have started there, if the parser knows.
  std::string_view noun;
};

struct MemberParser::Edit {
  size_t position;
  std::optional<Lexeme> removed;
  std::optional<Lexeme> inserted;
  Location location;
  std::string message;
};

/// Gives up at the first error.
class MemberParser::Strategy final : public antlr4::DefaultErrorStrategy {
public:
  explicit Strategy(MemberParser &owner) : owner(owner) {}

  void sync(antlr4::Parser * /*parser*/) override {}
  antlr4::Token *recoverInline(antlr4::Parser *parser) override {
    throw failureAt(parser->getCurrentToken());
  }
  void reportError(antlr4::Parser * /*parser*/,
                   const antlr4::RecognitionException &error) override {
    throw failureAt(error.getOffendingToken());
  }

private:
  Failure failureAt(const antlr4::Token *token) const {
    Failure failure{owner.window.positionOf(token)};
    for (auto *context = owner.parser.getContext(); context && context->start == token;
         context = static_cast<antlr4::ParserRuleContext *>(context->parent))
      for (auto [rule, noun] : owner.nouns)
        if (rule == context->getRuleIndex())
          failure.noun = noun;
    return failure;
  }

  MemberParser &owner;
};

MemberParser::MemberParser(Diagnostics &diags, antlr4::Parser &parser, TokenWindow &window,
                           const Lexicon &lexicon, llvm::ArrayRef<RuleNoun> nouns,
                           llvm::StringSet<> &damaged)
    : diags(diags), parser(parser), window(window), lexicon(lexicon), nouns(nouns),
      damaged(damaged) {
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<Strategy>(*this));
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
}

const Lexeme &MemberParser::peek() {
  window.drop(window.index());
  return window.at(0);
}

bool MemberParser::accept(llvm::StringRef spelling) {
  bool found = peek().type == lexicon.fixed.lookup(spelling);
  window.seek(found);
  return found;
}

bool MemberParser::parse(llvm::function_ref<void()> rule) {
  peek();
  while (std::optional<Failure> failure = attempt(rule)) {
    if (repair(*failure, rule))
      continue;
    explain(*failure);
    skipMember(failure->position);
    return false;
  }
  return true;
}

std::optional<MemberParser::Failure> MemberParser::attempt(llvm::function_ref<void()> rule) {
  parser.reset();
  try {
    rule();
    return std::nullopt;
  } catch (const Failure &failure) {
    return failure;
  }
}

Location MemberParser::gapBefore(size_t position) {
  Location previous = window.before(position).location;
  if (!previous)
    return window.at(position).location;
  return {previous.file, previous.offset + previous.length, 0};
}

std::string MemberParser::expectation(llvm::StringRef what, size_t position) {
  if (position == 0)
    return fmt::format("expected {}, found {}", what, shown(window.at(position)));
  return fmt::format("expected {} after {}", what, shown(window.before(position)));
}

/// The likelier edits come first.
std::vector<MemberParser::Edit> MemberParser::editsFor(const Failure &failure) {
  size_t at = failure.position;
  Lexeme found = window.at(at);
  std::vector<Edit> edits;
  addRespellings(failure, edits);
  if (at == 0)
    return edits;
  Location gap = gapBefore(at);
  auto insert = [&](size_t type, llvm::StringRef spelling, llvm::StringRef what) {
    edits.push_back({at, {}, Lexeme{type, spelling, gap}, gap, expectation(what, at)});
  };
  auto insertMark = [&](llvm::StringRef mark) {
    if (lexicon.fixed.contains(mark))
      insert(lexicon.fixed.lookup(mark), mark, fmt::format("'{}'", mark));
  };
  bool endsLine =
      found.spelling == "}" || diags.sources.line(gap) != diags.sources.line(found.location);
  if (endsLine)
    insertMark(";");
  if (!failure.noun.empty())
    insert(lexicon.word, MissingName, failure.noun);
  for (llvm::StringRef mark : {")", "]", ":", ",", "->", "=", "then", "do", "of"})
    insertMark(mark);
  insert(lexicon.word, MissingName, "a name");
  for (auto [wrong, right] : {std::pair{"=", "=="},
                              {"==", "="},
                              {"=", ":="},
                              {"and", "&&"},
                              {"or", "||"},
                              {",", ";"},
                              {"=", ":"},
                              {"-", "->"},
                              {")", "]"},
                              {"]", ")"}})
    if (found.spelling == wrong && lexicon.fixed.contains(right))
      edits.push_back({at, found, Lexeme{lexicon.fixed.lookup(right), right, found.location},
                       found.location, fmt::format("expected '{}', found '{}'", right, wrong)});
  if (found.type != EndOfInput && found.spelling != "}" && !isIdentifier(found.spelling))
    edits.push_back({at, found, {}, found.location, "unexpected " + shown(found)});
  for (llvm::StringRef mark : {";", "{"})
    insertMark(mark);
  return edits;
}

/// A misspelt keyword passes for a name, so the parser fails a little after it.
void MemberParser::addRespellings(const Failure &failure, std::vector<Edit> &edits) {
  std::vector<std::string> keywords = lexicon.keywords();
  for (size_t at = failure.position - std::min<size_t>(failure.position, 1); at <= failure.position;
       ++at) {
    const Lexeme &word = window.at(at);
    if (word.type != lexicon.word || word.spelling == MissingName)
      continue;
    for (const std::string &keyword : keywords) {
      if (!nearestName(word.spelling, keyword))
        continue;
      const auto &entry = *lexicon.fixed.find(keyword);
      edits.push_back({at, word, Lexeme{entry.second, entry.first(), word.location}, word.location,
                       fmt::format("unexpected {}; did you mean '{}'?", shown(word), keyword)});
    }
  }
  llvm::stable_sort(edits, [](const Edit &a, const Edit &b) {
    return a.removed->spelling.edit_distance_insensitive(a.inserted->spelling) <
           b.removed->spelling.edit_distance_insensitive(b.inserted->spelling);
  });
}

void MemberParser::apply(const Edit &edit) {
  if (edit.removed)
    window.erase(edit.position);
  if (edit.inserted)
    window.insert(edit.position, *edit.inserted);
}

void MemberParser::undo(const Edit &edit) { apply({edit.position, edit.inserted, edit.removed}); }

bool MemberParser::repair(const Failure &failure, llvm::function_ref<void()> rule) {
  if (failure.position > MaxRepairedTokens || reparsedTokens > MaxReparsedTokens ||
      diags.saturated())
    return false;
  // Text that the scanner has complained of is not worth guessing at.
  for (size_t at = 0; at <= failure.position; ++at)
    if (window.at(at).isDamaged)
      return false;
  std::vector<Edit> edits = editsFor(failure);
  const Edit *best = nullptr;
  size_t furthest = failure.position + ConvincingProgress - 1;
  for (const Edit &edit : edits) {
    apply(edit);
    std::optional<Failure> next = attempt(rule);
    undo(edit);
    reparsedTokens += TokensAnAttempt + (next ? next->position : window.index());
    size_t reached = !next ? SIZE_MAX
                           : next->position + edit.removed.has_value() -
                                 std::min<size_t>(next->position, edit.inserted.has_value());
    if (reached > furthest) {
      best = &edit;
      furthest = reached;
    }
    if (!next)
      break;
  }
  if (!best)
    return false;
  Diagnostic *diagnostic = report(failure.position, best->location, best->message);
  if (best->inserted && bracketChange(*best->inserted, "", ")]") != 0)
    noteOpening(diagnostic, failure.position);
  if (best->inserted && best->inserted->spelling == MissingName)
    damaged.insert(MissingName);
  apply(*best);
  return true;
}

void MemberParser::explain(const Failure &failure) {
  size_t at = failure.position;
  const Lexeme &found = window.at(at);
  if (found.type == EndOfInput) {
    std::string message =
        failure.noun.empty() ? "the input ends too early" : expectation(failure.noun, at);
    noteOpening(report(at, gapBefore(at), message), at);
  } else if (!failure.noun.empty()) {
    report(at, found.location, fmt::format("expected {}, found {}", failure.noun, shown(found)));
  } else {
    report(at, found.location,
           fmt::format("unexpected {} after {}", shown(found), shown(window.before(at))));
  }
}

/// Keeps quiet about what is likely to follow from an earlier error.
Diagnostic *MemberParser::report(size_t position, Location location, const std::string &message) {
  unsigned line = diags.sources.line(location);
  bool follows = std::exchange(lastErrorLine, line) == line;
  for (size_t at = 0; at <= position; ++at)
    follows |= window.at(at).isDamaged;
  if (window.at(position).type == EndOfInput)
    follows |= std::exchange(reportedEnd, true);
  return follows ? nullptr : &diags.report(diag::Syntax, location, "{}", message);
}

void MemberParser::noteOpening(Diagnostic *diagnostic, size_t position) {
  for (int depth = 0; diagnostic && position-- > 0;) {
    const Lexeme &lexeme = window.at(position);
    depth += bracketChange(lexeme, "([{", ")]}");
    if (depth > 0) {
      diagnostic->note(lexeme.location, "this {} is still open", shown(lexeme));
      return;
    }
  }
}

void MemberParser::reportUnclosed(const Lexeme &opening) {
  peek();
  if (Diagnostic *diagnostic = report(0, gapBefore(0), "expected '}' at the end of the input"))
    diagnostic->note(opening.location, "this '{{' is still open");
}

void MemberParser::skipMember(size_t failedAt) {
  int depth = 0;
  for (size_t count = 0; window.at(0).type != EndOfInput; ++count) {
    Lexeme lexeme = window.at(0);
    depth += bracketChange(lexeme, "{", "}");
    if (depth < 0 && count > 0)
      return;
    damaged.insert(lexeme.spelling.trim("\"`"));
    window.drop(1);
    if (count >= failedAt && depth <= 0 && (lexeme.spelling == ";" || lexeme.spelling == "}"))
      return;
  }
  window.seek(0);
  reportedEnd = true;
}

} // namespace ambit
