#include "Semantics/Symbolic/Z3Formulas.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {

z3::expr Z3Formulas::integer(Exact value) const {
  return value == static_cast<int64_t>(value) ? context.int_val(static_cast<int64_t>(value))
                                              : context.int_val(fmt::format("{}", value).c_str());
}

z3::expr Z3Formulas::constant(const z3::sort &sort) {
  constants.push_back(context.constant(context.int_symbol(constants.size()), sort));
  return constants.back();
}

z3::expr Z3Formulas::integerWithin(ExactRange range) {
  z3::expr made = constant(context.int_sort());
  definitions.push_back(integer(range.low) <= made);
  definitions.push_back(made <= integer(range.high));
  return made;
}

z3::expr Z3Formulas::takeDefinitions() {
  return z3::mk_and(std::exchange(definitions, z3::expr_vector(context)));
}

z3::expr Z3Formulas::asTruth(FormulaId id) const {
  const z3::expr &expr = translated.at(id.index);
  return expr.is_bool()                ? expr
         : id == Never || id == Always ? context.bool_val(id == Always)
                                       : expr == 1;
}

z3::expr Z3Formulas::asInteger(FormulaId id) const {
  const z3::expr &expr = translated.at(id.index);
  return expr.is_bool() ? z3::ite(expr, integer(1), integer(0)) : expr;
}

z3::expr Z3Formulas::valueFor(FormulaId variable, FormulaId value) {
  translate(value);
  return formulas[variable].isTruth() ? asTruth(value) : asInteger(value);
}

void Z3Formulas::translate(FormulaId root) {
  // Formulas can be too deep to recurse on.
  for (FormulaList open = {root}; !open.empty();) {
    FormulaId id = open.back();
    size_t waiting = open.size();
    for (FormulaId operand : formulas[id].operands)
      if (operand && !has(operand))
        open.push_back(operand);
    if (open.size() != waiting)
      continue;
    open.pop_back();
    if (!has(id))
      translated.emplace(id.index, translateOne(id));
  }
}

z3::expr Z3Formulas::translateOne(FormulaId id) {
  const Formula &formula = formulas[id];
  auto [a, b, c] = formula.operands;
  switch (formula.kind) {
  case FormulaKind::Number: return integer(formula.range.low);
  case FormulaKind::Variable: {
    z3::expr made =
        formula.isTruth() ? constant(context.bool_sort()) : integerWithin(formula.range);
    origins[made.id()] = id;
    return made;
  }
  case FormulaKind::Sum: return asInteger(a) + asInteger(b);
  case FormulaKind::Product:
    if (!formulas.valueOf(b))
      return isLinear ? integerWithin(formula.range) : asInteger(a) * asInteger(b);
    return translated.at(a.index).is_bool() ? z3::ite(asTruth(a), asInteger(b), integer(0))
                                            : asInteger(b) * asInteger(a);
  case FormulaKind::Quotient: {
    if (!formulas.valueOf(b))
      return isLinear ? integerWithin(formula.range) : asInteger(a) / asInteger(b);
    // Spacer does not take Z3's own division.
    z3::expr quotient = constant(context.int_sort());
    definitions.push_back(asInteger(b) * quotient <= asInteger(a));
    definitions.push_back(asInteger(a) < asInteger(b) * quotient + asInteger(b));
    return quotient;
  }
  case FormulaKind::Choice:
    return formula.isTruth() ? z3::ite(asTruth(a), asTruth(b), asTruth(c))
                             : z3::ite(asTruth(a), asInteger(b), asInteger(c));
  case FormulaKind::Narrowed: return translated.at(a.index);
  case FormulaKind::Not: return !asTruth(a);
  case FormulaKind::And: return asTruth(a) && asTruth(b);
  case FormulaKind::Equal: return asInteger(a) == asInteger(b);
  case FormulaKind::AtMost: return asInteger(a) <= asInteger(b);
  }
  llvm_unreachable("every kind is handled");
}

FormulaId Z3Formulas::translateBack(const z3::expr &expr) {
  if (auto known = origins.find(expr.id()); known != origins.end())
    return known->second;
  if (int64_t value = 0; expr.is_numeral())
    return expr.is_numeral_i64(value) ? formulas.number(value) : FormulaId();
  if (!expr.is_app())
    return {};
  FormulaList operands;
  for (unsigned at = 0; at < expr.num_args(); ++at)
    if (!operands.emplace_back(translateBack(expr.arg(at))))
      return {};
  FormulaId result = applyBack(expr.decl().decl_kind(), operands);
  // A further product could overflow.
  if (result && !ExactRange(INT64_MIN, INT64_MAX).contains(formulas[result].range))
    return {};
  return origins[expr.id()] = result;
}

FormulaId Z3Formulas::applyBack(Z3_decl_kind kind, const FormulaList &operands) {
  auto chain = [&](FormulaId (Formulas::*operation)(FormulaId, FormulaId)) {
    FormulaId result = operands.front();
    for (FormulaId operand : llvm::drop_begin(operands))
      result = (formulas.*operation)(result, operand);
    return result;
  };
  switch (kind) {
  case Z3_OP_TRUE: return Always;
  case Z3_OP_FALSE: return Never;
  case Z3_OP_NOT: return formulas.negation(operands[0]);
  case Z3_OP_AND: return formulas.all(operands);
  case Z3_OP_OR: return formulas.any(operands);
  case Z3_OP_IMPLIES: return formulas.implies(operands[0], operands[1]);
  case Z3_OP_ITE: return formulas.choice(operands[0], operands[1], operands[2]);
  case Z3_OP_EQ: return formulas.equal(operands[0], operands[1]);
  case Z3_OP_LE: return formulas.atMost(operands[0], operands[1]);
  case Z3_OP_GE: return formulas.atMost(operands[1], operands[0]);
  case Z3_OP_LT: return formulas.less(operands[0], operands[1]);
  case Z3_OP_GT: return formulas.less(operands[1], operands[0]);
  case Z3_OP_ADD: return chain(&Formulas::sum);
  case Z3_OP_SUB: return chain(&Formulas::difference);
  case Z3_OP_MUL: return operands.size() == 2 ? chain(&Formulas::product) : FormulaId();
  case Z3_OP_UMINUS: return formulas.difference(Never, operands[0]);
  case Z3_OP_IDIV:
  case Z3_OP_MOD: {
    if (formulas.valueOf(operands[1]).value_or(0) <= 0)
      return {};
    FormulaId quotient = chain(&Formulas::quotient);
    return kind == Z3_OP_IDIV
               ? quotient
               : formulas.difference(operands[0], formulas.product(quotient, operands[1]));
  }
  default: return {};
  }
}

} // namespace ambit
