// Runs a generated parser on one member at a time, and explains and repairs syntax errors.
#pragma once

#include "IR/Model.h"
#include "Parse/Syntax/TokenWindow.h"

#include <llvm/ADT/StringSet.h>

namespace ambit {

/// A generated parser that throws PastLimit before it would overflow the stack.
template <typename Generated>
class BoundedParser final : public Generated {
public:
  using Generated::enterRecursionRule;
  using Generated::Generated;

  void enterRule(antlr4::ParserRuleContext *context, size_t state, size_t rule) override {
    enter(context);
    Generated::enterRule(context, state, rule);
  }
  void enterRecursionRule(antlr4::ParserRuleContext *context, size_t state, size_t rule,
                          int precedence) override {
    enter(context);
    Generated::enterRecursionRule(context, state, rule, precedence);
  }
  void pushNewRecursionContext(antlr4::ParserRuleContext *context, size_t state,
                               size_t rule) override {
    enter(context);
    Generated::pushNewRecursionContext(context, state, rule);
  }

private:
  void enter(antlr4::ParserRuleContext *context) {
    // A level of blocks and a level of expressions together take no more rules than this.
    constexpr size_t RulesALevel = 10;
    while (!open.empty() && open.back() != context->parent)
      open.pop_back();
    open.push_back(context);
    if (open.size() > RulesALevel * MaxNesting)
      throw PastLimit::nesting(lexemeOf(this->getCurrentToken()).location);
  }

  std::vector<antlr4::tree::ParseTree *> open;
};

/// Adds the keywords and punctuation of a generated parser to `lexicon`.
void addFixedTokens(const antlr4::Parser &parser, Lexicon &lexicon);

/// What to call the text that a rule matches, in "expected ...".
struct RuleNoun {
  size_t rule;
  std::string_view noun;
};

/// After an error, tries a few edits of one token. The one that lets the parser get furthest tells
/// what the user meant, and parsing goes on as if it had been made. If none helps, the member is
/// skipped.
class MemberParser {
public:
  /// `damaged` receives the names in skipped text, and the stand-in for a missing name.
  MemberParser(Diagnostics &diags, antlr4::Parser &parser, TokenWindow &window,
               const Lexicon &lexicon, llvm::ArrayRef<RuleNoun> nouns, llvm::StringSet<> &damaged);

  /// Runs `rule`, and says if it matched. Its tree lasts until the next call of parse or peek.
  bool parse(llvm::function_ref<void()> rule);
  const Lexeme &peek();
  /// Passes the next token if it has this spelling.
  bool accept(llvm::StringRef spelling);
  /// Reports that the input ends before the bracket at `opening` is closed.
  void reportUnclosed(const Lexeme &opening);

private:
  struct Failure;
  struct Edit;
  class Strategy;

  std::optional<Failure> attempt(llvm::function_ref<void()> rule);
  std::vector<Edit> editsFor(const Failure &failure);
  void addRespellings(const Failure &failure, std::vector<Edit> &edits);
  void apply(const Edit &edit);
  void undo(const Edit &edit);
  bool repair(const Failure &failure, llvm::function_ref<void()> rule);
  void explain(const Failure &failure);
  Diagnostic *report(size_t position, Location location, const std::string &message);
  void noteOpening(Diagnostic *diagnostic, size_t position);
  void skipMember(size_t failedAt);
  std::string expectation(llvm::StringRef what, size_t position);
  Location gapBefore(size_t position);

  Diagnostics &diags;
  antlr4::Parser &parser;
  TokenWindow &window;
  const Lexicon &lexicon;
  llvm::ArrayRef<RuleNoun> nouns;
  llvm::StringSet<> &damaged;
  size_t reparsedTokens = 0;
  unsigned lastErrorLine = 0;
  bool reportedEnd = false;
};

} // namespace ambit
