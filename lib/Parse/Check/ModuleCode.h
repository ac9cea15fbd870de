// Quantifiers, and the code that deals with interaction points and children.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class ModuleChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  /// Declares a variable of an `any` clause in the innermost LocalScope.
  VariableId bindAny(const ast::Binding &syntax);
  /// Sets the transition's point and trigger, declaring the binders as `trigger` does.
  void reception(const ast::ModuleTransition &syntax, Transition &transition);
  void quantifiedStatement(const ast::Stmt &syntax, Stmt &stmt);
  ExprId exists(const ast::Expr &syntax);
  ExprId exported(ExprId owner, const ast::Expr &syntax);
  void moduleStatement(const ast::Stmt &syntax, Stmt &stmt);

private:
  VariableId quantified(const ast::Name &name, const ast::Expr &domain);
  ExprId asChild(ExprId expr);
  bool namesPoint(const ast::Expr &syntax);
  ExprId point(const ast::Expr &syntax);
  ExprId ownPoint(const ast::Expr &syntax);
  EventId interaction(ExprId at, const ast::Name &name, bool isSent);
  void output(const ast::Stmt &syntax, Stmt &stmt);
  void init(const ast::Stmt &syntax, Stmt &stmt);
  void link(const ast::Stmt &syntax, Stmt &stmt);
};

} // namespace ambit
