#include "Proof/LemmaText.h"

#include "Semantics/Statechart/ChartRunner.h"
#include "Semantics/StepText.h"
#include "Support/Format.h"

namespace ambit {
namespace {

/// A formula shares its parts, so its text could be exponentially longer than it is.
constexpr unsigned MaxSpelledFormulas = 200;

class LemmaPrinter {
public:
  explicit LemmaPrinter(const StepRelation &relation)
      : relation(relation), formulas(relation.formulas) {}

  std::string lemma(FormulaId truth) {
    std::vector<std::string> states, claims;
    for (FormulaId exception : formulas.conjunctsOf(formulas.negation(truth)))
      if (const StepRelation::Part *part = partAt(exception); !part || !part->state)
        claims.push_back(condition(formulas.negation(exception)));
      else if (part->state != RootState)
        states.push_back(part->name);
    std::string place = fmt::format("{}", fmt::join(states, " and "));
    if (claims.empty())
      return place + (states.size() > 1 ? " are never active together" : " is never active");
    return fmt::format("{}{}{}", fmt::join(claims, " || "), states.empty() ? "" : " in ", place);
  }

private:
  /// Multiples of formulas, and a number.
  struct LinearSum {
    std::map<FormulaId, Exact> factors;
    Exact constant = 0;
  };

  const StepRelation::Part *partAt(FormulaId id) const {
    std::optional<size_t> part = relation.partOf(id);
    return part ? &relation.parts[*part] : nullptr;
  }

  std::string condition(FormulaId id) {
    bool isNegated = formulas[id].kind == FormulaKind::Not;
    FormulaId inner = isNegated ? formulas[id].operands[0] : id;
    FormulaKind kind = formulas[inner].kind;
    if (++spelled > MaxSpelledFormulas)
      return "...";
    if (kind == FormulaKind::Equal || kind == FormulaKind::AtMost)
      return comparison(formulas[inner], isNegated);
    if (kind != FormulaKind::And)
      return (isNegated ? "!" : "") + term(inner);
    std::vector<std::string> parts;
    for (FormulaId part : formulas.conjunctsOf(inner))
      parts.push_back(condition(isNegated ? formulas.negation(part) : part));
    return fmt::format("({})", fmt::join(parts, isNegated ? " || " : " && "));
  }

  std::string comparison(Formula atom, bool isNegated) {
    LinearSum sum;
    add(atom.operands[0], 1, sum);
    add(atom.operands[1], -1, sum);
    bool isEquation = atom.kind == FormulaKind::Equal, isUpperBound = !isNegated;
    if (!isEquation && isNegated)
      --sum.constant;
    std::erase_if(sum.factors, [](const auto &entry) { return entry.second == 0; });
    if (llvm::all_of(sum.factors, [](const auto &entry) { return entry.second < 0; })) {
      for (auto &[id, factor] : sum.factors)
        factor = -factor;
      sum.constant = -sum.constant;
      isUpperBound = !isUpperBound;
    }
    const char *relates = isEquation ? isNegated ? "!=" : "==" : isUpperBound ? "<=" : ">=";
    std::string left = side(sum, 1), right = side(sum, -1);
    if (right.empty())
      right = valueFor(sum);
    else if (sum.constant != 0)
      right += fmt::format(" {} {}", sum.constant < 0 ? '+' : '-',
                           sum.constant < 0 ? -sum.constant : sum.constant);
    return fmt::format("{} {} {}", left, relates, right);
  }

  /// The number that the sum's factors are compared with; for one variable, as a value of its type.
  std::string valueFor(const LinearSum &sum) const {
    const StepRelation::Part *part = sum.factors.size() == 1 && sum.factors.begin()->second == 1
                                         ? partAt(sum.factors.begin()->first)
                                         : nullptr;
    if (!part || !part->type || !formulas[part->now].range.contains({-sum.constant, -sum.constant}))
      return fmt::format("{}", -sum.constant);
    auto value = static_cast<int64_t>(-sum.constant);
    llvm::ArrayRef scalars(value);
    return valueText(relation.runner->machine.model, part->type, scalars);
  }

  void add(FormulaId id, Exact factor, LinearSum &sum) {
    auto [a, b, unused] = formulas[id].operands;
    FormulaKind kind = ++spelled > MaxSpelledFormulas ? FormulaKind::Variable : formulas[id].kind;
    if (kind == FormulaKind::Number) {
      sum.constant += factor * *formulas.valueOf(id);
    } else if (kind == FormulaKind::Narrowed) {
      add(a, factor, sum);
    } else if (kind == FormulaKind::Sum) {
      add(a, factor, sum);
      add(b, factor, sum);
    } else if (kind == FormulaKind::Product && formulas.valueOf(b)) {
      add(a, factor * *formulas.valueOf(b), sum);
    } else {
      sum.factors[id] += factor;
    }
  }

  /// The multiples that have this sign.
  std::string side(const LinearSum &sum, int sign) {
    std::vector<std::string> terms;
    for (auto [id, factor] : sum.factors)
      if (factor * sign > 0)
        terms.push_back(factor == sign ? term(id)
                                       : fmt::format("{} * {}", factor * sign, term(id)));
    return fmt::format("{}", fmt::join(terms, " + "));
  }

  std::string term(FormulaId id) {
    if (const StepRelation::Part *part = partAt(id))
      return part->state ? fmt::format("in({})", part->name) : part->name;
    if (++spelled > MaxSpelledFormulas)
      return "...";
    auto [a, b, c] = formulas[id].operands;
    switch (formulas[id].kind) {
    case FormulaKind::Number: return fmt::format("{}", *formulas.valueOf(id));
    case FormulaKind::Sum: return fmt::format("({} + {})", term(a), term(b));
    case FormulaKind::Product: return fmt::format("({} * {})", term(a), term(b));
    case FormulaKind::Quotient: return fmt::format("({} / {})", term(a), term(b));
    case FormulaKind::Choice: return fmt::format("({} ? {} : {})", condition(a), term(b), term(c));
    case FormulaKind::Narrowed: return term(a);
    default: return "(" + condition(id) + ")";
    }
  }

  const StepRelation &relation;
  Formulas &formulas;
  unsigned spelled = 0;
};

} // namespace

std::string lemmaText(const StepRelation &relation, FormulaId lemma) {
  return LemmaPrinter(relation).lemma(lemma);
}

} // namespace ambit
