#include "Parse/AstBuilder.h"

namespace ambit::ast {
namespace {

bool isLiteral(const Expr &condition, bool value) {
  return condition ? condition.kind == Expr::Kind::Bool && condition.value == value : value;
}

} // namespace

Operator operatorSpelled(llvm::StringRef text, Operator first) {
  Operator op = first;
  while (spelling(op) != std::string_view(text))
    op = Operator(static_cast<int>(op) + 1);
  return op;
}

Expr number(int64_t value, Location at) {
  return {.kind = Expr::Kind::Number, .location = at, .value = value};
}

Expr boolean(bool value, Location at) {
  return {.kind = Expr::Kind::Bool, .location = at, .value = value};
}

Expr binary(Operator op, Expr left, Expr right) {
  Location at = left.location;
  return compose(Expr::Kind::Binary, at, op, std::move(left), std::move(right));
}

Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse) {
  Location at = condition.location;
  return compose(Expr::Kind::Conditional, at, {}, std::move(condition), std::move(ifTrue),
                 std::move(ifFalse));
}

Expr indexed(Expr array, Expr position) {
  Location at = array.location;
  return compose(Expr::Kind::Index, at, {}, std::move(array), std::move(position));
}

Expr inState(Path state) {
  Location at = state.names.back().location;
  return {.kind = Expr::Kind::InState, .location = at, .path = std::move(state)};
}

Expr joinConditions(Operator op, llvm::MutableArrayRef<Expr> parts) {
  constexpr size_t LongestChain = 8;
  if (parts.size() == 1)
    return std::move(parts.front());
  size_t split = parts.size() > LongestChain ? parts.size() / 2 : parts.size() - 1;
  return binary(op, joinConditions(op, parts.take_front(split)),
                joinConditions(op, parts.drop_front(split)));
}

Expr negation(Expr condition, Location at) {
  if (!condition || condition.kind == Expr::Kind::Bool)
    return boolean(isLiteral(condition, false), at);
  if (condition.kind == Expr::Kind::Unary && condition.op == Operator::Not)
    return std::move(condition.operands.front());
  return compose(Expr::Kind::Unary, at, Operator::Not, std::move(condition));
}

Expr allOf(std::vector<Expr> conditions) {
  std::erase_if(conditions, [](const Expr &each) { return isLiteral(each, true); });
  for (Expr &each : conditions)
    if (isLiteral(each, false))
      return std::move(each);
  return conditions.empty() ? Expr() : joinConditions(Operator::And, conditions);
}

Expr anyOf(std::vector<Expr> conditions, Location at) {
  std::erase_if(conditions, [](const Expr &each) { return isLiteral(each, false); });
  if (conditions.empty() || llvm::any_of(conditions, [](auto &e) { return isLiteral(e, true); }))
    return boolean(!conditions.empty(), at);
  return joinConditions(Operator::Or, conditions);
}

Stmt assignment(Expr place, Expr value) {
  Stmt stmt{.kind = StmtKind::Assign, .location = place.location};
  stmt.operands.push_back(std::move(place));
  stmt.operands.push_back(std::move(value));
  return stmt;
}

Stmt ifElse(Expr condition, Block ifTrue, Block ifFalse) {
  Stmt stmt{.kind = StmtKind::If, .location = condition.location};
  stmt.operands.push_back(std::move(condition));
  stmt.blocks.push_back(std::move(ifTrue));
  stmt.blocks.push_back(std::move(ifFalse));
  return stmt;
}

size_t sizeOf(const Expr &expr) {
  size_t size = 1;
  for (const Expr &operand : expr.operands)
    size += sizeOf(operand);
  return size;
}

} // namespace ambit::ast
