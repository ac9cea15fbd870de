// Makes the syntax trees of code that nobody has written.
#pragma once

#include "Parse/Ast.h"

namespace ambit::ast {

template <typename... Operands>
Expr compose(Expr::Kind kind, Location at, Operator op, Operands... operands) {
  Expr expr{.kind = kind, .location = at, .op = op};
  (expr.operands.push_back(std::move(operands)), ...);
  return expr;
}

/// The first operator from `first` on that is written so, of which there must be one.
Operator operatorSpelled(llvm::StringRef text, Operator first = Operator::Add);

Expr number(int64_t value, Location at);
Expr boolean(bool value, Location at);
Expr binary(Operator op, Expr left, Expr right);
Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse);
Expr indexed(Expr array, Expr position);
Expr inState(Path state);

/// Joins one or more with `&&` or `||`. Long lists are halved, to stay within the limit of nesting.
Expr joinConditions(Operator op, llvm::MutableArrayRef<Expr> parts);

// In these three, an absent condition is true. Literals are folded away.
Expr negation(Expr condition, Location at);
Expr allOf(std::vector<Expr> conditions);
Expr anyOf(std::vector<Expr> conditions, Location at);

Stmt assignment(Expr place, Expr value);
Stmt ifElse(Expr condition, Block ifTrue, Block ifFalse = {});

/// The number of nodes in the tree.
size_t sizeOf(const Expr &expr);

} // namespace ambit::ast
