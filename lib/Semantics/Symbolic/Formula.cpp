#include "Semantics/Symbolic/Formula.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

const ExactRange TruthValues(0, 1);

Exact divideRoundingDown(Exact a, Exact positive) { return a / positive - (a % positive < 0); }

/// For an operation that is monotonic in each operand.
ExactRange spanOfCorners(ExactRange a, ExactRange b, Exact (*operation)(Exact, Exact)) {
  auto [low, high] = std::minmax({operation(a.low, b.low), operation(a.low, b.high),
                                  operation(a.high, b.low), operation(a.high, b.high)});
  return {low, high};
}

std::optional<unsigned> exponentOf(std::optional<Exact> value) {
  if (!value || *value <= 0 || *value > INT64_MAX || !std::has_single_bit(uint64_t(*value)))
    return std::nullopt;
  return std::countr_zero(uint64_t(*value));
}

} // namespace

Formulas::Formulas() {
  number(0);
  number(1);
}

std::optional<Exact> Formulas::valueOf(FormulaId id) const {
  const Formula &formula = formulas[id];
  return formula.kind == FormulaKind::Number ? std::optional(formula.range.low) : std::nullopt;
}

FormulaId Formulas::number(Exact value) {
  FormulaId &id = numbers[value];
  return id ? id : id = formulas.add({FormulaKind::Number, {}, {value, value}});
}

FormulaId Formulas::freshVariable(ExactRange values) {
  return values.size() == 1 ? number(values.low)
                            : formulas.add({FormulaKind::Variable, {}, values});
}

FormulaId Formulas::variable(const std::string &name, Interval values) {
  FormulaId &id = named[{name, values.low, values.high}];
  return id ? id : id = freshVariable(values);
}

FormulaId Formulas::make(FormulaKind kind, std::array<FormulaId, 3> operands, ExactRange range) {
  if (range.size() == 1)
    return number(range.low);
  FormulaId &id =
      index[{static_cast<uint8_t>(kind), operands[0].index, operands[1].index, operands[2].index}];
  return id ? id : id = formulas.add({kind, operands, range});
}

FormulaId Formulas::sum(FormulaId a, FormulaId b) {
  if (valueOf(a) || (!valueOf(b) && b < a))
    std::swap(a, b);
  if (b == Never)
    return a;
  Formula left = formulas[a];
  if (valueOf(b) && left.kind == FormulaKind::Sum && valueOf(left.operands[1]))
    return sum(left.operands[0], number(*valueOf(left.operands[1]) + *valueOf(b)));
  ExactRange right = formulas[b].range;
  return make(FormulaKind::Sum, {a, b}, {left.range.low + right.low, left.range.high + right.high});
}

FormulaId Formulas::product(FormulaId a, FormulaId b) {
  if (valueOf(a) || (!valueOf(b) && b < a))
    std::swap(a, b);
  if (b == Always)
    return a;
  return make(
      FormulaKind::Product, {a, b},
      spanOfCorners(formulas[a].range, formulas[b].range, [](Exact x, Exact y) { return x * y; }));
}

FormulaId Formulas::quotient(FormulaId a, FormulaId divisor) {
  divisor = narrowed(divisor, {1, std::max<Exact>(formulas[divisor].range.high, 1)});
  if (divisor == Always)
    return a;
  return make(FormulaKind::Quotient, {a, divisor},
              spanOfCorners(formulas[a].range, formulas[divisor].range, divideRoundingDown));
}

FormulaId Formulas::choice(FormulaId condition, FormulaId ifTrue, FormulaId ifFalse) {
  if (condition == Always || ifTrue == ifFalse)
    return ifTrue;
  if (condition == Never)
    return ifFalse;
  if (formulas[condition].kind == FormulaKind::Not)
    return choice(formulas[condition].operands[0], ifFalse, ifTrue);
  Formula a = formulas[ifTrue], b = formulas[ifFalse];
  if (a.kind == FormulaKind::Choice && plainlyImplies(condition, a.operands[0]))
    return choice(condition, a.operands[1], ifFalse);
  if (b.kind == FormulaKind::Choice && b.operands[0] == condition)
    return choice(condition, ifTrue, b.operands[2]);
  if (a.isTruth() && b.isTruth()) {
    if (plainlyImplies(condition, ifTrue))
      return either(condition, ifFalse);
    if (ifTrue == Never)
      return butNot(ifFalse, condition);
    if (ifFalse == Never || ifFalse == condition)
      return both(condition, ifTrue);
    if (ifFalse == Always)
      return implies(condition, ifTrue);
  }
  return make(FormulaKind::Choice, {condition, ifTrue, ifFalse},
              {std::min(a.range.low, b.range.low), std::max(a.range.high, b.range.high)});
}

FormulaId Formulas::narrowed(FormulaId a, ExactRange values) {
  ExactRange own = formulas[a].range;
  if (values.contains(own))
    return a;
  ExactRange common(std::max(own.low, values.low), std::min(own.high, values.high));
  if (common.size() <= 0)
    return number(values.low);
  return make(FormulaKind::Narrowed, {a, number(common.low), number(common.high)}, common);
}

FormulaId Formulas::negation(FormulaId a) {
  Formula truth = formulas[a];
  if (truth.kind == FormulaKind::Not)
    return truth.operands[0];
  return make(FormulaKind::Not, {a}, {1 - truth.range.high, 1 - truth.range.low});
}

bool Formulas::plainlyImplies(FormulaId a, FormulaId b) const {
  const Formula &truth = formulas[a];
  return a == b || b == Always ||
         (truth.kind == FormulaKind::And && (truth.operands[0] == b || truth.operands[1] == b));
}

bool Formulas::areOpposite(FormulaId a, FormulaId b) const {
  return formulas[b].kind == FormulaKind::Not && plainlyImplies(a, formulas[b].operands[0]);
}

FormulaId Formulas::both(FormulaId a, FormulaId b) {
  if (a == Never || b == Never || areOpposite(a, b) || areOpposite(b, a))
    return Never;
  if (plainlyImplies(a, b))
    return a;
  if (plainlyImplies(b, a))
    return b;
  return make(FormulaKind::And, {std::min(a, b), std::max(a, b)}, TruthValues);
}

FormulaId Formulas::all(llvm::ArrayRef<FormulaId> truths) {
  FormulaId result = Always;
  for (FormulaId truth : truths)
    result = both(result, truth);
  return result;
}

FormulaId Formulas::any(llvm::ArrayRef<FormulaId> truths) {
  FormulaId result = Never;
  for (FormulaId truth : truths)
    result = either(result, truth);
  return result;
}

FormulaId Formulas::equal(FormulaId a, FormulaId b) {
  if (a == b)
    return Always;
  if (valueOf(a) || (!valueOf(b) && b < a))
    std::swap(a, b);
  Formula left = formulas[a], right = formulas[b];
  if (left.range.high < right.range.low || right.range.high < left.range.low)
    return Never;
  if (left.isTruth() && right.isTruth())
    return choice(a, b, negation(b));
  if (valueOf(b) && left.kind == FormulaKind::Choice && valueOf(left.operands[1]) &&
      valueOf(left.operands[2]))
    return choice(left.operands[0], equal(left.operands[1], b), equal(left.operands[2], b));
  return make(FormulaKind::Equal, {a, b}, TruthValues);
}

FormulaId Formulas::atMost(FormulaId a, FormulaId b) {
  Formula left = formulas[a], right = formulas[b];
  if (a == b || left.range.high <= right.range.low)
    return Always;
  if (right.range.high < left.range.low)
    return Never;
  if (left.isTruth() && right.isTruth())
    return implies(a, b);
  return make(FormulaKind::AtMost, {a, b}, TruthValues);
}

FormulaId Formulas::within(FormulaId a, ExactRange values) {
  FormulaId isHighEnough = atMost(number(values.low), a);
  return both(isHighEnough, atMost(a, number(values.high)));
}

FormulaId Formulas::bit(FormulaId a, unsigned position) {
  if (FormulaId known = knownBits.lookup({a.index, position}))
    return known;
  FormulaId found = findBit(a, position);
  return knownBits[{a.index, position}] = found;
}

FormulaId Formulas::findBit(FormulaId a, unsigned position) {
  Formula whole = formulas[a];
  auto [first, second, third] = whole.operands;
  Exact weight = Exact{1} << position;
  if (ExactRange(-weight, weight - 1).contains(whole.range))
    return less(a, Never);
  if (whole.isTruth())
    return a;
  if (whole.kind == FormulaKind::Narrowed)
    return bit(first, position);
  if (whole.kind == FormulaKind::Choice) {
    FormulaId ifTrue = bit(second, position);
    return choice(first, ifTrue, bit(third, position));
  }
  if (std::optional<unsigned> shift = second ? exponentOf(valueOf(second)) : std::nullopt) {
    if (whole.kind == FormulaKind::Product)
      return position < *shift ? Never : bit(first, position - *shift);
    if (whole.kind == FormulaKind::Quotient)
      return bit(first, position + *shift);
  }
  FormulaId above = product(quotient(a, number(2 * weight)), number(2));
  return less(above, quotient(a, number(weight)));
}

FormulaId Formulas::fromBits(const FormulaList &bits, FormulaId sign) {
  FormulaId whole = product(sign, number(-(Exact{1} << bits.size())));
  for (auto [position, each] : llvm::enumerate(bits))
    whole = sum(whole, product(each, number(Exact{1} << position)));
  for (auto [position, each] : llvm::enumerate(bits))
    knownBits.try_emplace({whole.index, position}, each);
  return whole;
}

FormulaList Formulas::closure(llvm::ArrayRef<FormulaId> roots) const {
  llvm::SmallDenseSet<uint32_t, 32> seen;
  FormulaList all, open = roots;
  while (!open.empty()) {
    FormulaId id = open.back();
    open.pop_back();
    if (!id || !seen.insert(id.index).second)
      continue;
    all.push_back(id);
    llvm::append_range(open, formulas[id].operands);
  }
  llvm::sort(all);
  return all;
}

FormulaList Formulas::variablesIn(llvm::ArrayRef<FormulaId> roots) const {
  FormulaList found = closure(roots);
  std::erase_if(found, [&](FormulaId id) { return formulas[id].kind != FormulaKind::Variable; });
  return found;
}

FormulaId Formulas::remake(const Formula &like, std::array<FormulaId, 3> operands) {
  auto [a, b, c] = operands;
  switch (like.kind) {
  case FormulaKind::Sum: return sum(a, b);
  case FormulaKind::Product: return product(a, b);
  case FormulaKind::Quotient: return quotient(a, b);
  case FormulaKind::Choice: return choice(a, b, c);
  case FormulaKind::Narrowed: return narrowed(a, like.range);
  case FormulaKind::Not: return negation(a);
  case FormulaKind::And: return both(a, b);
  case FormulaKind::Equal: return equal(a, b);
  case FormulaKind::AtMost: return atMost(a, b);
  default: return number(like.range.low);
  }
}

FormulaList Formulas::substitute(llvm::ArrayRef<FormulaId> roots,
                                 llvm::function_ref<FormulaId(FormulaId)> replacement) {
  llvm::DenseMap<uint32_t, FormulaId> made;
  for (FormulaId id : closure(roots)) {
    Formula old = formulas[id];
    std::array<FormulaId, 3> operands = old.operands;
    for (FormulaId &operand : operands)
      operand = operand ? made.at(operand.index) : operand;
    made[id.index] = old.kind == FormulaKind::Variable ? replacement(id)
                     : operands == old.operands        ? id
                                                       : remake(old, operands);
  }
  FormulaList results;
  for (FormulaId root : roots)
    results.push_back(made.at(root.index));
  return results;
}

FormulaList Formulas::conjunctsOf(FormulaId truth) const {
  llvm::SmallDenseSet<uint32_t, 32> seen;
  FormulaList conjuncts;
  for (FormulaList open = {truth}; !open.empty();) {
    FormulaId id = open.back();
    open.pop_back();
    if (id == Always || !seen.insert(id.index).second)
      continue;
    if (formulas[id].kind == FormulaKind::And)
      open.insert(open.end(), {formulas[id].operands[1], formulas[id].operands[0]});
    else
      conjuncts.push_back(id);
  }
  return conjuncts;
}

} // namespace ambit
