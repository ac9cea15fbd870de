#include "IR/Walk.h"

namespace ambit {

void walkExprs(const Model &model, ExprId root, llvm::function_ref<void(ExprId)> visit) {
  if (!root)
    return;
  visit(root);
  for (ExprId operand : model[root].operands)
    walkExprs(model, operand, visit);
}

void walkExprs(const Model &model, const Block &block, llvm::function_ref<void(ExprId)> visit) {
  walkStmts(model, block, [&](StmtId stmt) {
    for (ExprId operand : model[stmt].operands)
      walkExprs(model, operand, visit);
  });
}

void walkStmts(const Model &model, const Block &block, llvm::function_ref<void(StmtId)> visit) {
  for (StmtId stmt : block) {
    visit(stmt);
    for (const Block &nested : model[stmt].blocks)
      walkStmts(model, nested, visit);
  }
}

void walkBlocks(const Model &model, llvm::function_ref<void(const Block &)> visit) {
  for (const Routine &routine : model.routines)
    visit(routine.body);
  for (const State &state : model.states) {
    visit(state.entry);
    visit(state.initialAction);
    visit(state.exit);
  }
  for (const Transition &transition : model.transitions)
    visit(transition.action);
  for (const Body &body : model.bodies)
    for (const Initializer &initializer : body.initializers)
      visit(initializer.action);
}

VariableId variableOfPlace(const Model &model, ExprId place) {
  while (model[place].kind == ExprKind::Index || model[place].kind == ExprKind::Member)
    place = model[place].operands.front();
  bool isVariable =
      model[place].kind == ExprKind::Variable || model[place].kind == ExprKind::Exported;
  return isVariable ? model[place].variable() : VariableId();
}

} // namespace ambit
