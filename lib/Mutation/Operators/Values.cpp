// Operators on the variables and constants in code.
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit::mutate {
namespace {

bool isConstant(const Survey &survey, const ExprSite &site) {
  const Expr &expr = survey.model[site.id];
  return (expr.kind == ExprKind::Literal || expr.kind == ExprKind::Constant) &&
         survey.model[expr.type].isScalar();
}

bool isNamedNumber(const Survey &survey, const ExprSite &site) {
  return survey.isNumber(site) && !site.isWritten &&
         (survey.isVariable(site) || survey.model[site.id].kind == ExprKind::Constant);
}

/// The type that its place gives a constant, where that is narrower than its own.
TypeId contextOf(const Survey &survey, const ExprSite &site) {
  const Model &model = survey.model;
  if (site.parent && model[site.parent->id].kind == ExprKind::Binary)
    for (ExprId other : model[site.parent->id].operands)
      if (other != site.id)
        return model[other].type;
  if (!site.parent && site.stmt && model[site.stmt].kind == StmtKind::Assign)
    return model[model[site.stmt].operands[0]].type;
  return model[site.id].type;
}

} // namespace

void replaceByEach(const Survey &survey, const ExprSite &site, llvm::ArrayRef<Operand> operands,
                   Propose propose) {
  Location location = survey.model[site.id].location;
  for (const Operand &operand : operands)
    propose(location, [&site, operand, location](Editor &editor) {
      Expr made = editor.make(operand, location);
      editor.edit(site.unit, site.id) = std::move(made);
    });
}

void replaceByAnything(const Survey &survey, const ExprSite &site, Propose propose) {
  TypeId type = survey.model[site.id].type;
  replaceByEach(survey, site, survey.variables(site.unit, site.locals, type), propose);
  replaceByEach(survey, site, survey.constants(site.unit, type), propose);
  replaceByEach(survey, site, survey.requiredConstants(type), propose);
}

void nudge(const Survey &survey, const ExprSite &site, Propose propose) {
  Location location = survey.model[site.id].location;
  for (Operator op : {Operator::Add, Operator::Subtract})
    propose(location, [&site, op, location](Editor &editor) {
      editor.wrap(site.unit, site.id, op, editor.literal(IntType, 1, location));
    });
}

void flipIfAssigned(const Survey &survey, const ExprSite &site, Propose propose) {
  const Expr &expr = survey.model[site.id];
  if (expr.kind == ExprKind::Literal && expr.type == BoolType && !site.parent && site.stmt &&
      survey.model[site.stmt].kind == StmtKind::Assign)
    replaceByEach(survey, site, Operand{ExprKind::Literal, !expr.value, BoolType}, propose);
}

void variableByVariable(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (survey.isVariable(site))
      replaceByEach(survey, site,
                    survey.variables(site.unit, site.locals, survey.model[site.id].type), propose);
}

void variableByConstant(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (TypeId type = survey.model[site.id].type; survey.isVariable(site)) {
      replaceByEach(survey, site, survey.constants(site.unit, type), propose);
      replaceByEach(survey, site, survey.requiredConstants(type), propose);
    }
}

void constantByRequired(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs) {
    if (!isConstant(survey, site))
      continue;
    std::vector<Operand> required = survey.requiredConstants(survey.model[site.id].type);
    if (survey.isNumber(site)) {
      const Type &limits = survey.model[contextOf(survey, site)];
      required.pop_back();
      for (int64_t limit : {limits.low, limits.high})
        if (limit < -1 || limit > 1)
          required.push_back({ExprKind::Literal, limit, IntType});
    }
    replaceByEach(survey, site, required, propose);
  }
}

void constantByVariable(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isConstant(survey, site))
      replaceByEach(survey, site,
                    survey.variables(site.unit, site.locals, survey.model[site.id].type), propose);
}

void flipAssigned(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    flipIfAssigned(survey, site, propose);
}

void nudgeValue(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isNamedNumber(survey, site))
      nudge(survey, site, propose);
}

void negateValue(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isNamedNumber(survey, site))
      wrapIn(Operator::Negate, survey, site, propose);
}

} // namespace ambit::mutate
