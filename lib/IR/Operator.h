// The operators on scalars, and their one definition.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ambit {

enum class Operator : uint8_t {
  Negate,
  Not,
  Complement,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd, ///< Also the intersection of sets.
  BitOr,  ///< Also their union.
  BitXor,
  Without, ///< The difference of sets, written `-`.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  And,
  Or,
};

inline bool isUnary(Operator op) { return op <= Operator::Complement; }
inline bool isComparison(Operator op) {
  return op >= Operator::Equal && op <= Operator::GreaterEqual;
}
inline bool isLogical(Operator op) { return op == Operator::And || op == Operator::Or; }

std::string_view spelling(Operator op);

/// The result, unless it overflows 64 bits, divides by zero, or shifts by less than 0 or more than
/// 62. Division truncates, as in C. A unary operator ignores `b`.
inline std::optional<int64_t> apply(Operator op, int64_t a, int64_t b) {
  int64_t result = 0;
  auto unless = [&](bool overflow) { return overflow ? std::nullopt : std::optional(result); };
  switch (op) {
  case Operator::Negate: return unless(__builtin_sub_overflow(0, a, &result));
  case Operator::Not: return !a;
  case Operator::Complement: return ~a;
  case Operator::Add: return unless(__builtin_add_overflow(a, b, &result));
  case Operator::Subtract: return unless(__builtin_sub_overflow(a, b, &result));
  case Operator::Multiply: return unless(__builtin_mul_overflow(a, b, &result));
  case Operator::Divide:
  case Operator::Remainder:
    if (b == 0 || (a == INT64_MIN && b == -1))
      return std::nullopt;
    return op == Operator::Divide ? a / b : a % b;
  case Operator::ShiftLeft:
    return unless(b < 0 || b > 62 || __builtin_mul_overflow(a, int64_t{1} << b, &result));
  case Operator::ShiftRight: return b < 0 || b > 62 ? std::nullopt : std::optional(a >> b);
  case Operator::BitAnd: return a & b;
  case Operator::BitOr: return a | b;
  case Operator::BitXor: return a ^ b;
  case Operator::Without: return a & ~b;
  case Operator::Equal: return a == b;
  case Operator::NotEqual: return a != b;
  case Operator::Less: return a < b;
  case Operator::LessEqual: return a <= b;
  case Operator::Greater: return a > b;
  case Operator::GreaterEqual: return a >= b;
  case Operator::And: return a && b;
  case Operator::Or: return a || b;
  }
  return std::nullopt;
}

} // namespace ambit
