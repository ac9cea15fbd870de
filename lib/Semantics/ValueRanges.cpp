#include "Semantics/ValueRanges.h"

#include "IR/Fold.h"
#include "IR/Walk.h"

namespace ambit {
namespace {

/// The constant that the statement adds to the variable it assigns, if that is all it does.
std::optional<int64_t> incrementOf(const Model &model, Folder &folder, const Stmt &stmt) {
  Operator op = stmt.op;
  ExprId amount = stmt.operands[1];
  if (stmt.kind == StmtKind::Assign) {
    const Expr &sum = model[amount];
    if (sum.kind != ExprKind::Binary || model[sum.operands[0]].kind != ExprKind::Variable ||
        model[sum.operands[0]].variable() != model[stmt.operands[0]].variable())
      return std::nullopt;
    op = sum.op;
    amount = sum.operands[1];
  }
  std::optional<int64_t> size = folder.foldScalar(amount);
  if (!size || (op != Operator::Add && op != Operator::Subtract))
    return std::nullopt;
  return apply(op, 0, *size);
}

} // namespace

IdVector<VariableId, std::optional<Interval>> valueRangesOf(const Model &model) {
  IdVector<VariableId, std::optional<Interval>> ranges(model.variables.size());
  if (model.notation != Notation::RunToCompletion && model.notation != Notation::Synchronous)
    return ranges;
  Folder folder(model);
  for (VariableId id : model.variables.ids()) {
    const Variable &variable = model[id];
    if (variable.storage != Storage::State || !model[variable.type].isScalar())
      continue;
    if (std::optional<int64_t> first = variable.initial ? folder.foldScalar(variable.initial)
                                                        : valuesOf(model, variable.type).initial())
      ranges[id] = {*first, *first};
  }
  for (const Stmt &stmt : model.stmts) {
    if (stmt.kind == StmtKind::Call)
      for (ExprId argument : stmt.operands)
        if (VariableId passed = variableOfPlace(model, argument))
          ranges[passed].reset();
    bool assigns = stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update;
    VariableId id = assigns ? variableOfPlace(model, stmt.operands[0]) : VariableId();
    if (!id || !ranges[id])
      continue;
    Interval &range = *ranges[id], all = valuesOf(model, model[id].type);
    std::optional<int64_t> value = folder.foldScalar(stmt.operands[1]);
    if (stmt.kind == StmtKind::Assign && value)
      range = {std::min(range.low, *value), std::max(range.high, *value)};
    else if (std::optional<int64_t> step = incrementOf(model, folder, stmt))
      range = {*step < 0 ? all.low : range.low, *step > 0 ? all.high : range.high};
    else
      range = all;
    if (!all.contains(range))
      ranges[id].reset();
  }
  return ranges;
}

} // namespace ambit
