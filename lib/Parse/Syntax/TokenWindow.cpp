#include "Parse/Syntax/TokenWindow.h"

#include "IR/Model.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

/// These bound the memory of one parse tree, and of ANTLR's predictions.
constexpr size_t MaxMemberTokens = 1'000'000;
constexpr size_t MaxLookahead = 1000;

} // namespace

PastLimit PastLimit::nesting(Location location) {
  return {location, fmt::format("nesting is deeper than the limit of {} levels", MaxNesting)};
}

void TokenWindow::fetch() {
  if (tokens.size() > MaxMemberTokens)
    throw PastLimit{tokens.front().location,
                    fmt::format("this is longer than the limit of {} tokens", MaxMemberTokens)};
  tokens.emplace_back(scan());
}

size_t TokenWindow::positionOf(const antlr4::Token *token) const {
  return llvm::find_if(tokens, [&](auto &each) { return &each == token; }) - tokens.begin();
}

void TokenWindow::drop(size_t count) {
  dropped = before(count);
  tokens.erase(tokens.begin(), tokens.begin() + count);
  cursor = 0;
}

antlr4::Token *TokenWindow::LT(ssize_t ahead) {
  ssize_t position = static_cast<ssize_t>(cursor) + (ahead > 0 ? ahead - 1 : ahead);
  return position < 0 ? nullptr : &at(position);
}

void TokenWindow::consume() {
  if (lookaheadStart && cursor > *lookaheadStart + MaxLookahead)
    throw PastLimit::nesting(at(cursor).location);
  ++cursor;
}

ssize_t TokenWindow::mark() {
  lookaheadStart = cursor;
  return 0;
}

} // namespace ambit
