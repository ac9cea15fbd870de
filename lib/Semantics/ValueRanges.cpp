#include "Semantics/ValueRanges.h"

#include "IR/Fold.h"
#include "IR/Walk.h"
#include "Semantics/ExprRanges.h"
#include "Semantics/Symbolic/Term.h"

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

/// What a scalar state variable is set to, and the most that is taken from it or added at once.
struct ConstantChanges {
  Interval values, increments;
};

/// Absent for a variable that is changed in any other way.
IdVector<VariableId, std::optional<ConstantChanges>> constantChangesOf(const Model &model) {
  IdVector<VariableId, std::optional<ConstantChanges>> changes(model.variables.size());
  Folder folder(model);
  for (VariableId id : model.variables.ids()) {
    const Variable &variable = model[id];
    if (variable.storage != Storage::State || !model[variable.type].isScalar())
      continue;
    if (std::optional<int64_t> first = variable.initial ? folder.foldScalar(variable.initial)
                                                        : valuesOf(model, variable.type).initial())
      changes[id] = {{*first, *first}, {}};
  }
  for (const Module &module : model.modules)
    for (VariableId parameter : module.parameters)
      changes[parameter].reset();
  for (const Stmt &stmt : model.stmts) {
    if (stmt.kind == StmtKind::Call)
      for (ExprId argument : stmt.operands)
        if (VariableId passed = variableOfPlace(model, argument))
          changes[passed].reset();
    bool assigns = stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update;
    VariableId id = assigns ? variableOfPlace(model, stmt.operands[0]) : VariableId();
    if (!id || !changes[id])
      continue;
    auto &[values, increments] = *changes[id];
    std::optional<int64_t> value = folder.foldScalar(stmt.operands[1]);
    if (stmt.kind == StmtKind::Assign && value)
      values = hullOf(values, {*value, *value});
    else if (std::optional<int64_t> step = incrementOf(model, folder, stmt))
      increments = hullOf(increments, {*step, *step});
    else
      changes[id].reset();
  }
  return changes;
}

} // namespace

IdVector<VariableId, std::optional<Interval>> valueRangesOf(const Model &model) {
  IdVector<VariableId, std::optional<Interval>> ranges(model.variables.size());
  if (model.notation != Notation::RunToCompletion && model.notation != Notation::Synchronous)
    return ranges;
  auto changes = constantChangesOf(model);
  for (VariableId id : model.variables.ids()) {
    if (!changes[id])
      continue;
    auto [values, increments] = *changes[id];
    if (Interval all = valuesOf(model, model[id].type); all.contains(values))
      ranges[id] = {increments.low < 0 ? all.low : values.low,
                    increments.high > 0 ? all.high : values.high};
  }
  return ranges;
}

std::map<VariableId, Interval> counterRangesOf(const Model &model, int64_t steps) {
  std::map<VariableId, Interval> ranges;
  auto changes = constantChangesOf(model);
  for (VariableId id : model.variables.ids()) {
    if (!changes[id] || changes[id]->increments.size() == 1)
      continue;
    auto [values, increments] = *changes[id];
    auto change = rangeOfResult(Operator::Multiply, increments, {0, steps});
    if (auto reached = change ? rangeOfResult(Operator::Add, values, *change) : std::nullopt)
      ranges[id] = clampedTo(*reached, valuesOf(model, model[id].type));
  }
  return ranges;
}

} // namespace ambit
