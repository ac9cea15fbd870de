#include "IR/Clauses.h"

#include <algorithm>

namespace ambit {
namespace {

bool isConnective(const Expr &expr) {
  return (expr.kind == ExprKind::Binary && isLogical(expr.op)) ||
         (expr.kind == ExprKind::Unary && expr.op == Operator::Not);
}

size_t positionAmong(const Model &model, ExprId clause, const std::vector<ExprId> &clauses) {
  return std::find_if(clauses.begin(), clauses.end(),
                      [&](ExprId known) { return sameExpr(model, known, clause); }) -
         clauses.begin();
}

void collectClauses(const Model &model, ExprId expr, std::vector<ExprId> &clauses) {
  if (isConnective(model[expr]))
    for (ExprId operand : model[expr].operands)
      collectClauses(model, operand, clauses);
  else if (positionAmong(model, expr, clauses) == clauses.size())
    clauses.push_back(expr);
}

/// False if the clause is not in `part`.
bool addContext(const Model &model, ExprId part, ExprId clause,
                std::vector<std::pair<ExprId, bool>> &context) {
  const Expr &expr = model[part];
  if (!isConnective(expr))
    return part == clause;
  for (size_t side = 0; side < expr.operands.size(); ++side)
    if (addContext(model, expr.operands[side], clause, context)) {
      if (isLogical(expr.op))
        context.emplace_back(expr.operands[1 - side], expr.op == Operator::And);
      return true;
    }
  return false;
}

} // namespace

bool sameExpr(const Model &model, ExprId a, ExprId b) {
  if (!a || !b)
    return a == b;
  const Expr &left = model[a];
  const Expr &right = model[b];
  return left.kind == right.kind && left.op == right.op && left.value == right.value &&
         compatible(model, left.type, right.type) &&
         std::equal(left.operands.begin(), left.operands.end(), right.operands.begin(),
                    right.operands.end(),
                    [&](ExprId x, ExprId y) { return sameExpr(model, x, y); });
}

std::vector<ExprId> clausesOf(const Model &model, ExprId guard) {
  std::vector<ExprId> clauses;
  if (guard)
    collectClauses(model, guard, clauses);
  return clauses;
}

bool outcomeOf(const Model &model, ExprId guard, const std::vector<ExprId> &clauses, uint64_t row) {
  const Expr &expr = model[guard];
  if (!isConnective(expr))
    return (row >> positionAmong(model, guard, clauses) & 1) != 0;
  bool left = outcomeOf(model, expr.operands.front(), clauses, row);
  bool right = expr.operands.size() > 1 && outcomeOf(model, expr.operands.back(), clauses, row);
  return *apply(expr.op, left, right) != 0;
}

std::vector<std::pair<ExprId, bool>> decidingContextOf(const Model &model, ExprId guard,
                                                       ExprId clause) {
  std::vector<std::pair<ExprId, bool>> context;
  addContext(model, guard, clause, context);
  return context;
}

std::vector<ExprId> comparisonsOf(const Model &model, ExprId guard) {
  std::vector<ExprId> clauses = clausesOf(model, guard);
  std::erase_if(clauses, [&](ExprId id) {
    const Expr &clause = model[id];
    return clause.kind != ExprKind::Binary || !isComparison(clause.op) ||
           model[model[clause.operands[0]].type].kind != TypeKind::Int;
  });
  return clauses;
}

} // namespace ambit
