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

void walkBodyStmts(const Model &model, BodyId body, bool initializersToo,
                   llvm::function_ref<void(const Stmt &)> visit) {
  auto walk = [&](const Block &block) {
    walkStmts(model, block, [&](StmtId id) { visit(model[id]); });
  };
  for (const Transition &transition : model.transitions)
    if (transition.owner == body)
      walk(transition.action);
  for (const Initializer &initializer : model[body].initializers)
    if (initializersToo)
      walk(initializer.action);
}

bool readsLocals(const Model &model, ExprId root) {
  bool found = false;
  walkExprs(model, root, [&](ExprId id) {
    found |= model[id].kind == ExprKind::Variable &&
             model[model[id].variable()].storage >= Storage::Local;
  });
  return found;
}

bool hasWidePart(const Model &model, ExprId root) {
  bool found = false;
  walkExprs(model, root, [&](ExprId id) { found |= isWide(model, model[id].type); });
  return found;
}

VariableId variableOfPlace(const Model &model, ExprId place) {
  while (model[place].kind == ExprKind::Index || model[place].kind == ExprKind::Member)
    place = model[place].operands.front();
  bool isVariable =
      model[place].kind == ExprKind::Variable || model[place].kind == ExprKind::Exported;
  return isVariable ? model[place].variable() : VariableId();
}

} // namespace ambit
