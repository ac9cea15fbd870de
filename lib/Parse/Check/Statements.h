// Blocks and statements.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class StmtChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  Block block(const ast::Block &syntax);
  void append(const ast::Block &syntax, Block &result);
  ExprId place(const ast::Expr &syntax);
  void loop(const ast::Stmt &syntax, Stmt &stmt);

private:
  StmtId statement(const ast::Stmt &syntax);
  void declaration(const ast::Stmt &syntax, Stmt &stmt);
  void assignment(const ast::Stmt &syntax, Stmt &stmt);
  /// Choice or Fresh, if that is what the whole right side of an assignment says.
  std::optional<ExprKind> choiceOf(const ast::Expr &syntax);
  ExprId assigned(const ast::Expr &syntax, TypeId type);
  void emit(const ast::Stmt &syntax, Stmt &stmt);
  void returnValue(const ast::Stmt &syntax, Stmt &stmt);

  unsigned blockDepth = 0;
};

} // namespace ambit
