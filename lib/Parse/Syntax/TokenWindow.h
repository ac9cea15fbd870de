// The tokens of the one member that is being parsed, as ANTLR wants to see them.
#pragma once

#include "Parse/Syntax/Scanner.h"

// ANTLR's headers undefine EOF.
#pragma push_macro("EOF")
#include <antlr4-runtime.h>
namespace ambit {
inline constexpr size_t EndOfInput = antlr4::Token::EOF;
}
#pragma pop_macro("EOF")

namespace ambit {

/// Thrown when input is past a limit of size or nesting. Nothing more is read.
struct PastLimit {
  Location location;
  std::string message;

  static PastLimit nesting(Location location);
};

/// Lines, columns and text all follow from the lexeme, so the token stores nothing else.
class WindowToken final : public antlr4::Token, public Lexeme {
public:
  explicit WindowToken(Lexeme lexeme) : Lexeme(lexeme) {}

  std::string getText() const override { return spelling.str(); }
  std::string toString() const override { return getText(); }
  size_t getType() const override { return type; }
  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() const override { return 0; }
  size_t getChannel() const override { return DEFAULT_CHANNEL; }
  size_t getTokenIndex() const override { return location.offset; }
  size_t getStartIndex() const override { return location.offset; }
  size_t getStopIndex() const override { return location.offset + location.length - 1; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  antlr4::CharStream *getInputStream() const override { return nullptr; }
};

inline const Lexeme &lexemeOf(const antlr4::Token *token) {
  return *static_cast<const WindowToken *>(token);
}

class TokenWindow final : public antlr4::TokenStream {
public:
  explicit TokenWindow(std::function<Lexeme()> scan) : scan(std::move(scan)) {}

  WindowToken &at(size_t position) {
    while (position >= tokens.size())
      fetch();
    return tokens[position];
  }
  /// The token before `position`, which may have left the window.
  const Lexeme &before(size_t position) { return position == 0 ? dropped : at(position - 1); }
  size_t positionOf(const antlr4::Token *token) const;
  void drop(size_t count);
  void insert(size_t position, Lexeme lexeme) { tokens.emplace(tokens.begin() + position, lexeme); }
  void erase(size_t position) { tokens.erase(tokens.begin() + position); }

  antlr4::Token *LT(ssize_t ahead) override;
  size_t LA(ssize_t ahead) override { return LT(ahead)->getType(); }
  void consume() override;
  ssize_t mark() override;
  void release(ssize_t /*marker*/) override { lookaheadStart.reset(); }
  size_t index() override { return cursor; }
  void seek(size_t position) override { cursor = position; }
  size_t size() override { return tokens.size(); }

  // Only ANTLR's own messages use the rest.
  antlr4::Token *get(size_t /*position*/) const override { return nullptr; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval & /*range*/) override { return {}; }
  std::string getText(antlr4::RuleContext * /*context*/) override { return {}; }
  std::string getText(antlr4::Token * /*first*/, antlr4::Token * /*last*/) override { return {}; }

private:
  void fetch();

  std::function<Lexeme()> scan;
  std::deque<WindowToken> tokens;
  Lexeme dropped;
  size_t cursor = 0;
  std::optional<size_t> lookaheadStart;
};

} // namespace ambit
