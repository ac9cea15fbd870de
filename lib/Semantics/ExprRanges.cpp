#include "Semantics/ExprRanges.h"

#include "IR/Walk.h"
#include "Semantics/Symbolic/Term.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

Interval hullOf(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval clampedTo(Interval values, Interval bounds) {
  return {std::clamp(values.low, bounds.low, bounds.high),
          std::clamp(values.high, bounds.low, bounds.high)};
}

ExprRanges::ExprRanges(const Model &model)
    : model(model), folder(model), definitions(model.variables.size()) {
  using enum StmtKind;
  for (StmtId id : model.stmts.ids())
    if (llvm::is_contained({Declare, For, ForDown}, model[id].kind) && !model[id].operands.empty())
      definitions[model[id].variable()] = id;
  auto forget = [&](ExprId place) {
    if (VariableId variable = variableOfPlace(model, place))
      definitions[variable] = {};
  };
  for (const Stmt &stmt : model.stmts) {
    if (stmt.kind == Assign || stmt.kind == Update)
      forget(stmt.operands[0]);
    if (stmt.kind == Call)
      for (auto [parameter, argument] : llvm::zip(model[stmt.routine()].parameters, stmt.operands))
        if (model[parameter].storage == Storage::Reference)
          forget(argument);
  }
}

Interval ExprRanges::of(ExprId id) {
  const Expr &expr = model[id];
  Interval all = valuesOf(model, expr.type);
  // Locals and calls may lead on from one to the next without any nesting.
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > MaxNesting)
    return all;
  switch (expr.kind) {
  case ExprKind::Literal:
  case ExprKind::Constant: {
    std::optional<int64_t> value = folder.foldScalar(id);
    return value ? Interval{*value, *value} : all;
  }
  case ExprKind::Variable: return ofVariable(expr.variable());
  case ExprKind::Current: return of(expr.operands[0]);
  case ExprKind::Conditional: return hullOf(of(expr.operands[1]), of(expr.operands[2]));
  case ExprKind::Call: return ofResult(expr.routine());
  case ExprKind::Unary:
  case ExprKind::Binary: {
    if (model[model[expr.operands[0]].type].kind != TypeKind::Int)
      return all;
    Interval left = of(expr.operands.front());
    Interval right = expr.kind == ExprKind::Unary ? left : of(expr.operands.back());
    // An operator on bits may give any number at all, whose size is 0.
    std::optional<Interval> result = rangeOfResult(expr.op, left, right);
    if (result && result->size() != 0)
      return *result;
    return hasWidePart(model, id) ? Interval{-MaxBound, MaxBound} : all;
  }
  default: return all;
  }
}

Interval ExprRanges::ofVariable(VariableId id) {
  auto [entry, isNew] = variables.try_emplace(id, valuesOf(model, model[id].type));
  if (!isNew || !definitions[id])
    return entry->second;
  const Stmt &definition = model[definitions[id]];
  Interval first = of(definition.operands.front());
  Interval last = definition.kind == StmtKind::Declare ? first : of(definition.operands.back());
  if (definition.kind == StmtKind::ForDown)
    std::swap(first, last);
  return entry->second = clampedTo({first.low, std::max(first.low, last.high)}, entry->second);
}

Interval ExprRanges::ofResult(RoutineId id) {
  // A recursive call finds the whole type here.
  auto [entry, isNew] = results.try_emplace(id, valuesOf(model, model[id].result));
  if (!isNew)
    return entry->second;
  std::optional<Interval> returned;
  walkStmts(model, model[id].body, [&](StmtId stmt) {
    if (model[stmt].kind != StmtKind::Return || model[stmt].operands.empty())
      return;
    Interval own = of(model[stmt].operands.front());
    returned = hullOf(own, returned.value_or(own));
  });
  return entry->second = clampedTo(returned.value_or(entry->second), entry->second);
}

} // namespace ambit
