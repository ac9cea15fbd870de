#include "Proof/Encode/Arithmetic.h"

#include "Semantics/Symbolic/FormulaSolver.h"
#include "Support/Random.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

/// Each takes another way through the encoding: one value, a truth, few, signed, wide, and all.
constexpr Interval OperandRanges[] = {{5, 5},  {-8, -8},    {0, 1},         {-3, 4},
                                      {0, 70}, {-300, 300}, {0, INT32_MAX}, {INT64_MIN, INT64_MAX}};

class EncodedOperator : public testing::TestWithParam<int> {
protected:
  int64_t pick(Interval values) {
    int64_t landmarks[] = {values.low, values.high, -1, 0, 2, 62, 63, int64_t(random.next())};
    int64_t value = landmarks[random.below(std::size(landmarks))];
    return values.contains(value) ? value : values.low + random.below(values.size());
  }

  Operator op = static_cast<Operator>(GetParam());
  Random random{1};
  Formulas formulas;
  std::unique_ptr<FormulaSolver> solver = makeFormulaSolver(formulas, nullptr);
};

TEST_P(EncodedOperator, AgreesWithApply) {
  for (Interval left : OperandRanges)
    for (Interval right : OperandRanges) {
      if ((isLogical(op) && !(Interval{0, 1}.contains(left) && Interval{0, 1}.contains(right))))
        continue;
      FormulaId a = formulas.freshVariable(left), b = formulas.freshVariable(right);
      auto [value, isDefined] = encodeOperator(formulas, op, a, b);
      for (unsigned trial = 0; trial < 12; ++trial) {
        int64_t x = pick(left), y = pick(right);
        std::optional<int64_t> expected = apply(op, x, y);
        SCOPED_TRACE(testing::Message() << x << ' ' << spelling(op) << ' ' << y);
        FormulaId isRight = expected ? formulas.both(isDefined, formulas.equal(value, *expected))
                                     : formulas.negation(isDefined);
        auto given = [&](FormulaId variable) { return formulas.number(variable == a ? x : y); };
        ASSERT_EQ(formulas.substitute(isRight, given).front(), Always);
        if (trial == 0 && left.high <= INT32_MAX && right.high <= INT32_MAX) {
          ASSERT_EQ(solver->checkAlone(
                        {formulas.equal(a, x), formulas.equal(b, y), formulas.negation(isRight)}),
                    FormulaSolver::Answer::Impossible);
        }
      }
    }
}

INSTANTIATE_TEST_SUITE_P(All, EncodedOperator,
                         testing::Range(0, static_cast<int>(Operator::Or) + 1));

} // namespace
} // namespace ambit
