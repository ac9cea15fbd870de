// Lists, and `size`.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class ListChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  TypeId type(const ast::Expr &syntax);
  ExprId literal(const ast::Expr &syntax, TypeId type);
  ExprId item(ExprId list, const ast::Expr &syntax);
  /// Whether this `+` joins lists, given the first of its operands to have been checked.
  bool joins(const ast::Expr &syntax, TypeId type) const {
    return syntax.op == Operator::Add && isList(type);
  }
  /// `checked` is the operand at `side`, or else absent, and `like` has the same type of item.
  ExprId join(const ast::Expr &syntax, TypeId like, ExprId checked = {}, size_t side = 0);
  /// A list of any capacity, with the type of item that `like` has.
  ExprId operand(const ast::Expr &syntax, TypeId like);
  /// Whether the call is of `size` or `remove`, and not of a function with that name.
  bool isBuiltIn(const ast::Expr &call);
  ExprId builtIn(const ast::Expr &call, TypeId hint);
  bool isList(TypeId type) const { return type && model[type].isList(); }

private:
  /// As near to this capacity as the limits allow.
  TypeId resized(TypeId list, uint64_t capacity, Location location);
  ExprId size(const ast::Expr &call);
  ExprId remove(const ast::Expr &call, TypeId hint);

  std::map<std::pair<TypeId, uint64_t>, TypeId> resizedTypes;
};

} // namespace ambit
