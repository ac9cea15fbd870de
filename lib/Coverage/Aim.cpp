#include "Coverage/Aim.h"

#include "IR/Calls.h"
#include "IR/Walk.h"

namespace ambit {

bool isWorthAiming(const Model &model, ExprId expr) {
  return !readsLocals(model, expr) && findThroughCalls(model, expr, [&](const Expr &expr) {
    return expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::State;
  });
}

} // namespace ambit
