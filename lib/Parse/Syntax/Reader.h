// Turns Ambit text into a syntax tree. Nothing outside this folder sees ANTLR.
#pragma once

#include "Parse/Ast.h"
#include "Parse/Syntax/Scanner.h"

namespace ambit {

/// Reports syntax errors, and keeps what it can make sense of.
ast::File readSyntax(Diagnostics &diags, FileId file);

/// Reports nothing.
std::vector<Lexeme> readTokens(Diagnostics &diags, FileId file);

/// Sorted.
std::vector<std::string> allKeywords();

/// Reads all of `range` as one expression, which `owner` must outlive. Absent if unreadable.
ast::Expr readExpression(Diagnostics &diags, Location range, ast::File &owner);

} // namespace ambit
