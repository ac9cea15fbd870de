// Operators on guards, conditions and the operators in them.
#include "IR/Calls.h"
#include "IR/Clauses.h"
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit::mutate {
namespace {

constexpr Operator Relations[] = {Operator::Equal,     Operator::NotEqual, Operator::Less,
                                  Operator::LessEqual, Operator::Greater,  Operator::GreaterEqual};
constexpr Operator Connectives[] = {Operator::And, Operator::Or};
constexpr Operator Arithmetic[] = {Operator::Add, Operator::Subtract, Operator::Multiply,
                                   Operator::Divide, Operator::Remainder};

bool isConnective(const Expr &expr) { return expr.kind == ExprKind::Binary && isLogical(expr.op); }
bool isGuard(const ExprSite &site) {
  return !site.parent && !site.stmt && site.unit.kind == Unit::Kind::Transition;
}

void swapWithin(llvm::ArrayRef<Operator> family, const Survey &survey, const ExprSite &site,
                Propose propose) {
  const Expr &expr = survey.model[site.id];
  if (expr.kind != ExprKind::Binary || !llvm::is_contained(family, expr.op))
    return;
  for (Operator op : family)
    if (op != expr.op)
      propose(expr.location,
              [&site, op](Editor &editor) { editor.edit(site.unit, site.id).op = op; });
}

} // namespace

void wrapIn(Operator op, const Survey &survey, const ExprSite &site, Propose propose) {
  propose(survey.model[site.id].location,
          [&site, op](Editor &editor) { editor.wrap(site.unit, site.id, op); });
}

void dropCondition(const Survey &survey, const ExprSite &given, Propose propose) {
  const Model &model = survey.model;
  const ExprSite *site = &given;
  while (site->parent && model[site->parent->id].kind == ExprKind::Unary)
    site = site->parent;
  propose(model[given.id].location, [site](Editor &editor) {
    if (isGuard(*site)) {
      editor.edit(TransitionId(site->unit.index)).guard = {};
    } else if (site->parent && isConnective(editor.model[site->parent->id])) {
      Expr &both = editor.edit(site->unit, site->parent->id);
      both = Expr(editor.model[both.operands[both.operands[0] == site->id]]);
    } else {
      editor.edit(site->unit, site->id) = editor.make({ExprKind::Literal, 1, BoolType}, {});
    }
  });
}

void removeGuard(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isGuard(site))
      dropCondition(survey, site, propose);
  for (TransitionId id : survey.transitions)
    if (survey.model[id].isElse)
      propose(survey.model[id].location, [=](Editor &editor) { editor.edit(id).isElse = false; });
}

void removeCondition(const Survey &survey, Propose propose) {
  removeGuard(survey, propose);
  for (const ExprSite &site : survey.exprs)
    if (!site.stmt && site.parent && isConnective(survey.model[site.parent->id]))
      dropCondition(survey, site, propose);
}

void negateGuard(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isGuard(site))
      wrapIn(Operator::Not, survey, site, propose);
}

void negateCondition(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (const Expr &expr = survey.model[site.id]; !site.parent && !site.isWritten &&
                                                  expr.kind != ExprKind::Any &&
                                                  survey.model[expr.type].kind == TypeKind::Bool)
      wrapIn(Operator::Not, survey, site, propose);
}

void negateOperand(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (site.parent && isConnective(survey.model[site.parent->id]))
      wrapIn(Operator::Not, survey, site, propose);
}

/// `a && (b || c)` becomes `(a && b) || c`, and the same from the other side.
void shiftAssociation(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (const ExprSite &site : survey.exprs) {
    if (!site.parent || !isConnective(model[site.id]) || !isConnective(model[site.parent->id]) ||
        model[site.id].op == model[site.parent->id].op)
      continue;
    propose(model[site.parent->id].location, [&site](Editor &editor) {
      Expr &inner = editor.edit(site.unit, site.id);
      Expr &outer = editor.edit(site.unit, site.parent->id);
      size_t side = outer.operands[1] == site.id;
      ExprId other = outer.operands[!side];
      outer.operands[!side] = site.id;
      outer.operands[side] = std::exchange(inner.operands[side], inner.operands[!side]);
      inner.operands[!side] = other;
      std::swap(inner.op, outer.op);
    });
  }
}

void swapArithmetic(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    swapWithin(Arithmetic, survey, site, propose);
  for (const StmtSite &site : survey.stmts)
    if (const Stmt &stmt = survey.model[site.id];
        stmt.kind == StmtKind::Update && llvm::is_contained(Arithmetic, stmt.op))
      for (Operator op : Arithmetic)
        propose(stmt.location,
                [site, op](Editor &editor) { editor.edit(site.block.unit, site.id).op = op; });
}

void swapRelation(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    swapWithin(Relations, survey, site, propose);
}

void swapConnective(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    swapWithin(Connectives, survey, site, propose);
}

void swapGuardOperator(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (!site.stmt && site.unit.kind == Unit::Kind::Transition) {
      swapWithin(Relations, survey, site, propose);
      swapWithin(Connectives, survey, site, propose);
    }
}

void addClause(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions) {
    std::vector<ExprId> known = clausesOf(model, model[id].guard);
    for (TransitionId other : survey.alternativesTo(id))
      for (ExprId clause : clausesOf(model, model[other].guard)) {
        if (llvm::any_of(known, [&](ExprId each) { return sameExpr(model, each, clause); }))
          continue;
        known.push_back(clause);
        for (bool truth : {true, false})
          propose(model[id].location, [=](Editor &editor) {
            editor.bindLike(id, other);
            ExprId copied = editor.copy(clause, id);
            if (!truth)
              editor.wrap(id, copied, Operator::Not);
            editor.restrict(id, copied);
          });
      }
  }
}

void excludeBound(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  // One that stores nothing leaves the number at its bound for the next.
  std::vector<TransitionId> transitions = survey.transitions;
  std::ranges::stable_partition(
      transitions, [&](TransitionId id) { return storedBy(model, model[id].action).empty(); });
  for (bool isHigh : {true, false})
    for (TransitionId id : transitions)
      for (VariableId variable : survey.variablesDeciding(id))
        if (const Type &type = model[model[variable].type]; type.kind == TypeKind::Int)
          propose(model[id].location, [=, location = model[id].location,
                                       bound = isHigh ? type.high : type.low](Editor &editor) {
            ExprId read = editor.add(editor.make({ExprKind::Variable, variable.index}, location));
            editor.restrict(
                id, editor.add(Expr{.kind = ExprKind::Binary,
                                    .op = Operator::NotEqual,
                                    .type = BoolType,
                                    .operands = {read, editor.literal(IntType, bound, location)},
                                    .location = location}));
          });
}

} // namespace ambit::mutate
