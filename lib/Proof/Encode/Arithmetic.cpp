#include "Proof/Encode/Arithmetic.h"

namespace ambit {
namespace {

const ExactRange MachineValues(INT64_MIN, INT64_MAX), ShiftAmounts(0, 62);
/// An operand with no more values than this is taken value by value, which keeps a formula linear.
constexpr Exact FewValues = 16;

SymbolicResult unlessOverflow(Formulas &formulas, FormulaId exact) {
  FormulaId fits = formulas.within(exact, MachineValues);
  return {formulas.narrowed(exact, MachineValues), fits};
}

FormulaId byCases(Formulas &formulas, FormulaId operand,
                  llvm::function_ref<FormulaId(Exact)> resultFor) {
  ExactRange values = formulas[operand].range;
  FormulaId result = resultFor(values.high);
  for (Exact value = values.high - 1; value >= values.low; --value) {
    FormulaId own = resultFor(value);
    result = formulas.choice(formulas.equal(operand, value), own, result);
  }
  return result;
}

FormulaId multiply(Formulas &formulas, FormulaId a, FormulaId b) {
  if (formulas[a].range.size() < formulas[b].range.size())
    std::swap(a, b);
  if (formulas[b].range.size() > FewValues)
    return formulas.product(a, b);
  return byCases(formulas, b, [&](Exact by) { return formulas.product(a, formulas.number(by)); });
}

/// Applies `onMagnitude` to the absolute value, and gives the result the sign of `a`.
FormulaId withSignOf(Formulas &formulas, FormulaId a,
                     llvm::function_ref<FormulaId(FormulaId)> onMagnitude) {
  auto positivePart = [&](FormulaId x) {
    return formulas.narrowed(x, {0, std::max<Exact>(formulas[x].range.high, 0)});
  };
  FormulaId ifPositive = onMagnitude(positivePart(a));
  FormulaId ifNegative = onMagnitude(positivePart(formulas.difference(Never, a)));
  ifNegative = formulas.difference(Never, ifNegative);
  return formulas.choice(formulas.less(a, Never), ifNegative, ifPositive);
}

FormulaId divide(Formulas &formulas, Operator op, FormulaId a, FormulaId b) {
  ExactRange divisors = formulas[b].range;
  if (divisors.size() > 1 && divisors.size() <= FewValues)
    return byCases(formulas, b,
                   [&](Exact by) { return divide(formulas, op, a, formulas.number(by)); });
  FormulaId quotient = withSignOf(formulas, b, [&](FormulaId divisor) {
    return withSignOf(formulas, a, [&](FormulaId x) { return formulas.quotient(x, divisor); });
  });
  if (op == Operator::Divide)
    return quotient;
  Exact largest = std::max<Exact>({-divisors.low, divisors.high, 1}) - 1;
  ExactRange dividends = formulas[a].range;
  return formulas.narrowed(formulas.difference(a, formulas.product(quotient, b)),
                           {std::clamp<Exact>(dividends.low, -largest, 0),
                            std::clamp<Exact>(dividends.high, 0, largest)});
}

SymbolicResult shift(Formulas &formulas, Operator op, FormulaId a, FormulaId b) {
  FormulaId exact = byCases(formulas, formulas.narrowed(b, ShiftAmounts), [&](Exact amount) {
    FormulaId weight = formulas.number(Exact{1} << amount);
    return op == Operator::ShiftLeft ? formulas.product(a, weight) : formulas.quotient(a, weight);
  });
  auto [value, fits] = unlessOverflow(formulas, exact);
  return {value, formulas.both(formulas.within(b, ShiftAmounts), fits)};
}

FormulaId bitwise(Formulas &formulas, Operator op, FormulaId a, FormulaId b) {
  auto combine = [&](unsigned position) {
    FormulaId x = formulas.bit(a, position), y = formulas.bit(b, position);
    switch (op) {
    case Operator::BitAnd: return formulas.both(x, y);
    case Operator::BitOr: return formulas.either(x, y);
    case Operator::BitXor: return formulas.negation(formulas.equal(x, y));
    default: return formulas.butNot(x, y);
    }
  };
  auto isSign = [&](unsigned position) {
    ExactRange below(-(Exact{1} << position), (Exact{1} << position) - 1);
    return below.contains(formulas[a].range) && below.contains(formulas[b].range);
  };
  FormulaList bits;
  while (!isSign(bits.size()))
    bits.push_back(combine(bits.size()));
  return formulas.fromBits(bits, combine(bits.size()));
}

} // namespace

SymbolicResult encodeOperator(Formulas &formulas, Operator op, FormulaId a, FormulaId b) {
  switch (op) {
  case Operator::Negate: return unlessOverflow(formulas, formulas.difference(Never, a));
  case Operator::Not: return {formulas.equal(a, Never)};
  case Operator::Complement: return {formulas.difference(formulas.number(-1), a)};
  case Operator::Add: return unlessOverflow(formulas, formulas.sum(a, b));
  case Operator::Subtract: return unlessOverflow(formulas, formulas.difference(a, b));
  case Operator::Multiply: return unlessOverflow(formulas, multiply(formulas, a, b));
  case Operator::Divide:
  case Operator::Remainder: {
    FormulaId isLeast = formulas.equal(a, INT64_MIN);
    FormulaId overflows = formulas.both(isLeast, formulas.equal(b, -1));
    FormulaId isDefined = formulas.negation(formulas.either(formulas.equal(b, Never), overflows));
    return {formulas.narrowed(divide(formulas, op, a, b), MachineValues), isDefined};
  }
  case Operator::ShiftLeft:
  case Operator::ShiftRight: return shift(formulas, op, a, b);
  case Operator::BitAnd:
  case Operator::BitOr:
  case Operator::BitXor:
  case Operator::Without: return {bitwise(formulas, op, a, b)};
  case Operator::Equal: return {formulas.equal(a, b)};
  case Operator::NotEqual: return {formulas.negation(formulas.equal(a, b))};
  case Operator::Less: return {formulas.less(a, b)};
  case Operator::LessEqual: return {formulas.atMost(a, b)};
  case Operator::Greater: return {formulas.less(b, a)};
  case Operator::GreaterEqual: return {formulas.atMost(b, a)};
  case Operator::And: return {formulas.both(a, b)};
  case Operator::Or: return {formulas.either(a, b)};
  }
  llvm_unreachable("every operator is handled");
}

} // namespace ambit
