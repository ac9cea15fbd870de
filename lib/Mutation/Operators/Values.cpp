// Operators on the variables and constants in code.
#include "IR/Walk.h"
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

/// How wide a number is where it is received, stored or given out. 0 anywhere else.
unsigned carriedBitsOf(const Survey &survey, const ExprSite &site) {
  const Model &model = survey.model;
  if (!survey.isNumber(site) || site.isWritten || isConstant(survey, site))
    return 0;
  auto bitsOf = [&](TypeId type) -> unsigned {
    return std::bit_width(static_cast<uint64_t>(std::max<int64_t>(model[type].high, 0)));
  };
  unsigned own = bitsOf(model[site.id].type);
  if (!site.stmt) {
    VariableId read = survey.isVariable(site) ? variableOfPlace(model, site.id) : VariableId();
    return read && model[read].storage != Storage::State ? own : 0;
  }
  const Stmt &stmt = model[site.stmt];
  ptrdiff_t fromEnd = stmt.operands.end() - llvm::find(stmt.operands, site.id);
  if (site.parent)
    return 0;
  if (stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update)
    return std::min(own, bitsOf(model[stmt.operands.front()].type));
  if (stmt.kind == StmtKind::Call)
    return std::min(own, bitsOf(model[model[stmt.routine()].parameters.end()[-fromEnd]].type));
  if (stmt.kind == StmtKind::Emit || stmt.kind == StmtKind::Output)
    return std::min(own, bitsOf(model[stmt.event()].parameters.end()[-fromEnd].type));
  return 0;
}

void keepLowBits(const Survey &survey, const ExprSite &site, unsigned bits, Propose propose) {
  Location location = survey.model[site.id].location;
  propose(location, [&site, bits, location](Editor &editor) {
    editor.wrap(site.unit, site.id, Operator::BitAnd,
                editor.literal(IntType, (int64_t{1} << bits) - 1, location));
  });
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

void nudgeConstant(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isConstant(survey, site) && survey.isNumber(site))
      nudge(survey, site, propose);
}

void maskValue(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (unsigned bits = carriedBitsOf(survey, site); bits > 1)
      keepLowBits(survey, site, bits - 1, propose);
}

void truncateValue(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    for (unsigned bits : {8, 16, 32})
      if (bits < carriedBitsOf(survey, site))
        keepLowBits(survey, site, bits, propose);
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
