// What the readers of both grammars need to turn ANTLR's contexts into a syntax tree.
#pragma once

#include "Parse/Ast.h"
#include "Parse/Syntax/TokenWindow.h"

namespace ambit {

using Form = ast::Expr::Kind;
using Declares = ast::Declaration::Kind;

inline Location locationOf(const antlr4::ParserRuleContext *context) {
  return lexemeOf(context->start).location.through(lexemeOf(context->stop).location);
}

/// Empty for an optional token that is not there.
inline llvm::StringRef spellingOf(const antlr4::Token *token) {
  return token ? lexemeOf(token).spelling : "";
}

/// What `read` makes of each context.
template <typename Context, typename Read>
auto readEach(const std::vector<Context *> &contexts, Read read) {
  std::vector<decltype(read(contexts.front()))> results;
  results.reserve(contexts.size());
  for (Context *context : contexts)
    results.push_back(read(context));
  return results;
}

inline ast::Expr makeNode(Form kind, Location location, std::vector<ast::Expr> operands) {
  ast::Expr node{.kind = kind, .location = location, .operands = std::move(operands)};
  for (const ast::Expr &operand : node.operands)
    node.height = std::max(node.height, operand.height + 1);
  // The checker applies the exact limit; field labels and types take levels only here.
  if (node.height > 3 * MaxNesting)
    throw PastLimit::nesting(location);
  return node;
}

/// Unlike an initializer list, does not copy.
template <typename... Operands>
std::vector<ast::Expr> moved(Operands &&...operands) {
  std::vector<ast::Expr> list;
  (list.push_back(std::move(operands)), ...); // NOLINT(bugprone-move-forwarding-reference)
  return list;
}

/// For the word of a class, in any letter case, or for none.
inline ModuleClass classSpelled(llvm::StringRef word) {
  return ModuleClass(llvm::find(ModuleClassNames, word.lower()) - std::begin(ModuleClassNames));
}

/// The statement that changes the structure and has this keyword, or else Init.
inline StmtKind structureStatement(llvm::StringRef keyword) {
  StmtKind kind = StmtKind::Terminate;
  while (kind != StmtKind::Init && !keyword.equals_insensitive(keywordOf(kind)))
    kind = StmtKind(static_cast<int>(kind) - 1);
  return kind;
}

/// Abandons the file if `read` passes a limit.
template <typename Read>
void readWithinLimits(Diagnostics &diags, ast::File &file, Read read) {
  try {
    read();
    file.isAbandoned |= diags.saturated();
  } catch (const PastLimit &limit) {
    diags.report(diag::TooLarge, limit.location, "{}", limit.message);
    file.isAbandoned = true;
  }
}

} // namespace ambit
