// Operators on what code does with lists.
#include "IR/Lists.h"
#include "Mutation/Operators.h"

namespace ambit::mutate {
namespace {

bool joinsTwoLists(const Expr &expr) {
  return expr.kind == ExprKind::Join && expr.operands.size() == 2;
}

bool appendsToList(const Model &model, const Stmt &stmt) {
  return stmt.kind == StmtKind::Update && model[model[stmt.operands[0]].type].isList();
}

/// Makes `l += m` assign to `l` the items of `m`, and then perhaps those of `l`.
void assignAppended(const Survey &survey, bool keepsOld, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    if (const Stmt &stmt = survey.model[site.id]; appendsToList(survey.model, stmt))
      propose(stmt.location, [site, keepsOld, stmt](Editor &editor) {
        Expr joined{.kind = ExprKind::Join,
                    .type = editor.model[stmt.operands[0]].type,
                    .operands = {stmt.operands[1]},
                    .location = stmt.location};
        if (keepsOld)
          joined.operands.push_back(editor.copy(stmt.operands[0]));
        ExprId value = editor.add(std::move(joined));
        Stmt &edited = editor.edit(site.block.unit, site.id);
        edited.kind = StmtKind::Assign;
        edited.operands[1] = value;
      });
}

} // namespace

void swapListOrder(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (const Expr &expr = survey.model[site.id]; joinsTwoLists(expr))
      propose(expr.location, [&site](Editor &editor) {
        std::vector<ExprId> &lists = editor.edit(site.unit, site.id).operands;
        std::swap(lists[0], lists[1]);
      });
  assignAppended(survey, /*keepsOld=*/true, propose);
}

void dropListOperand(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs) {
    const Expr &expr = survey.model[site.id];
    size_t lists = joinsTwoLists(expr) ? 2 : expr.kind == ExprKind::Remove;
    for (ExprId kept : llvm::ArrayRef(expr.operands).take_front(lists))
      propose(expr.location, [&site, kept](Editor &editor) {
        Expr &edited = editor.edit(site.unit, site.id);
        edited.kind = ExprKind::Join;
        edited.operands = {kept};
      });
  }
  assignAppended(survey, /*keepsOld=*/false, propose);
}

void shiftListIndex(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (const ExprSite &site : survey.exprs) {
    const Expr *user = site.parent ? &model[site.parent->id] : nullptr;
    if (user && (user->kind == ExprKind::Remove || listOfItem(model, *user)) &&
        user->operands[1] == site.id)
      nudge(survey, site, propose);
  }
}

} // namespace ambit::mutate
