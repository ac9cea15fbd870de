#include "Coverage/Criteria/Assumed.h"

#include "IR/Fold.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

/// Whether one state is active, if another's being so decides that.
std::optional<bool> isActiveWith(const Model &model, StateId asked, StateId active) {
  if (asked == active || isInside(model, active, asked))
    return true;
  if (isInside(model, asked, active) || areOrthogonal(model, asked, active))
    return std::nullopt;
  return false;
}

std::optional<bool> truthWhileActive(const Model &model, ExprId id, StateId active) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::InState)
    return isActiveWith(model, expr.state(), active);
  if (expr.kind == ExprKind::Unary) {
    std::optional<bool> operand = truthWhileActive(model, expr.operands[0], active);
    return operand ? std::optional(!*operand) : std::nullopt;
  }
  if (expr.kind != ExprKind::Binary || !isLogical(expr.op)) {
    std::optional<int64_t> value = Folder(model).foldScalar(id);
    return value ? std::optional(*value != 0) : std::nullopt;
  }
  std::optional<bool> left = truthWhileActive(model, expr.operands[0], active);
  std::optional<bool> right = truthWhileActive(model, expr.operands[1], active);
  bool decisive = expr.op == Operator::Or;
  return left == decisive || right == decisive ? decisive : left ? right : std::nullopt;
}

} // namespace

bool isNeverSentIn(const Model &model, EventId input, StateId state) {
  return llvm::any_of(model.assumptions, [&](const Assumption &each) {
    return std::ranges::count(each.inputs, input, &EventPattern::event) != 0 &&
           isActiveWith(model, each.scope, state) == true &&
           truthWhileActive(model, each.condition, state) == false;
  });
}

} // namespace ambit
