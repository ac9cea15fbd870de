// Names, operators and calls.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class ExprChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  /// An expression that can be assigned to `expected`.
  ExprId value(const ast::Expr &syntax, TypeId expected);
  ExprId delay(const ast::Expr &syntax);
  /// Sets the transition's `delay` and `latest`.
  void setTimer(const ast::Transition &syntax, Transition &transition);
  /// `hint` gives a type to what has none of its own.
  ExprId infer(const ast::Expr &syntax, TypeId hint = {});
  std::pair<ExprId, ExprId> pair(const ast::Expr &left, const ast::Expr &right, TypeId hint);
  /// Whether it is the bare name of an enumerator, which no value hides.
  bool namesEnumerator(const ast::Expr &syntax);
  /// Where `name` is a whole path, `last` is the name at its end.
  ExprId reference(const ast::Name &name, TypeId hint, const ast::Name *last = nullptr);
  RoutineId callee(const ast::Name &name, Declares kind);
  std::vector<ExprId> arguments(RoutineId routine, llvm::ArrayRef<ast::Expr> syntax, Location call);

private:
  ExprId inferForm(const ast::Expr &syntax, TypeId hint);
  bool needsHint(const ast::Expr &syntax);
  ExprId text(const ast::Expr &syntax, TypeId hint);
  ExprId enumerator(const ast::Name &name, TypeId hint);
  ExprId unary(const ast::Expr &syntax);
  /// Sets `side` to that of the operand that has a type of its own, and checks it.
  ExprId leader(const ast::Expr &left, const ast::Expr &right, TypeId hint, size_t &side);
  /// Checks the other one, and returns both in their order.
  std::pair<ExprId, ExprId> follow(ExprId first, size_t side, const ast::Expr &other);
  ExprId binary(const ast::Expr &syntax, TypeId hint);
  ExprId conditional(const ast::Expr &syntax, TypeId hint);
  ExprId call(const ast::Expr &syntax, TypeId hint);
  ExprId inState(const ast::Path &path, Location location);
  void reportUnknownValue(const ast::Name &name);
};

} // namespace ambit
