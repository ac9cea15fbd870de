// Which tokens have a space between them.
#pragma once

#include "Parse/Syntax/CodeReader.h"

namespace ambit {

/// A token, and the context that has it as a child.
struct TokenInRule {
  const antlr4::Token *token = nullptr;
  const antlr4::ParserRuleContext *context = nullptr;
};

bool hasSpaceBetween(TokenInRule left, TokenInRule right);

} // namespace ambit
