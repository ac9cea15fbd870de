// Formulas of integer arithmetic, on which proofs rest. Equal formulas have equal ids.
//
// Numbers have no width, so nothing overflows. A truth is a number that is 0 or 1.
#pragma once

#include "IR/Type.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace ambit {

using FormulaId = Id<struct FormulaTag>;
using FormulaList = std::vector<FormulaId>;
inline constexpr FormulaId Never(0), Always(1);

/// Holds the product of any two values of a model.
__extension__ using Exact = __int128;

struct ExactRange {
  Exact low = 0, high = 0;

  ExactRange() = default;
  ExactRange(Exact low, Exact high) : low(low), high(high) {}
  ExactRange(Interval values) : low(values.low), high(values.high) {}

  bool contains(ExactRange other) const { return low <= other.low && other.high <= high; }
  /// At most 2^126, since the range of a product may hold more values than Exact can count.
  Exact size() const {
    constexpr Exact Most = Exact{1} << 126;
    Exact distance = 0;
    return __builtin_sub_overflow(high, low, &distance) || distance >= Most ? Most : distance + 1;
  }
};

enum class FormulaKind : uint8_t {
  Number,
  Variable,
  Sum,
  Product,  ///< If one operand is a number, it is the second.
  Quotient, ///< Rounded down. The divisor is positive.
  Choice,   ///< Condition, value if true, value if false.
  Narrowed, ///< Its operand, whose value matters only where it lies in `range`.
  Not,
  And,
  Equal,
  AtMost,
};

struct Formula {
  FormulaKind kind;
  std::array<FormulaId, 3> operands;
  /// Holds every value that it can take.
  ExactRange range;

  bool isTruth() const { return range.low >= 0 && range.high <= 1; }
};

/// Makes formulas, and simplifies what their ranges decide. Operands have lower ids.
class Formulas {
public:
  Formulas();

  const Formula &operator[](FormulaId id) const { return formulas[id]; }
  size_t size() const { return formulas.size(); }
  std::optional<Exact> valueOf(FormulaId id) const;

  FormulaId number(Exact value);
  FormulaId freshVariable(ExactRange values);
  /// The same for the same name and values, so that a model and its mutant can share it.
  FormulaId variable(const std::string &name, Interval values);

  FormulaId sum(FormulaId a, FormulaId b);
  FormulaId difference(FormulaId a, FormulaId b) { return sum(a, product(b, number(-1))); }
  FormulaId product(FormulaId a, FormulaId b);
  FormulaId quotient(FormulaId a, FormulaId divisor);
  FormulaId choice(FormulaId condition, FormulaId ifTrue, FormulaId ifFalse);
  FormulaId narrowed(FormulaId a, ExactRange values);

  FormulaId negation(FormulaId a);
  FormulaId both(FormulaId a, FormulaId b);
  FormulaId either(FormulaId a, FormulaId b) { return negation(both(negation(a), negation(b))); }
  FormulaId butNot(FormulaId a, FormulaId b) { return both(a, negation(b)); }
  FormulaId implies(FormulaId a, FormulaId b) { return negation(butNot(a, b)); }
  FormulaId all(llvm::ArrayRef<FormulaId> truths);
  FormulaId any(llvm::ArrayRef<FormulaId> truths);

  FormulaId equal(FormulaId a, FormulaId b);
  FormulaId equal(FormulaId a, Exact b) { return equal(a, number(b)); }
  FormulaId atMost(FormulaId a, FormulaId b);
  FormulaId less(FormulaId a, FormulaId b) { return negation(atMost(b, a)); }
  FormulaId within(FormulaId a, ExactRange values);

  /// In two's complement.
  FormulaId bit(FormulaId a, unsigned position);
  /// The number with these bits, the lowest first, and with `sign` in all further ones.
  FormulaId fromBits(const FormulaList &bits, FormulaId sign = Never);

  /// `roots` and everything below them, operands first.
  FormulaList closure(llvm::ArrayRef<FormulaId> roots) const;
  /// Those that occur in `roots`, in order.
  FormulaList variablesIn(llvm::ArrayRef<FormulaId> roots) const;
  /// The roots, with each variable replaced.
  FormulaList substitute(llvm::ArrayRef<FormulaId> roots,
                         llvm::function_ref<FormulaId(FormulaId)> replacement);
  /// What must all hold for a truth to hold.
  FormulaList conjunctsOf(FormulaId truth) const;

private:
  FormulaId make(FormulaKind kind, std::array<FormulaId, 3> operands, ExactRange range);
  FormulaId remake(const Formula &like, std::array<FormulaId, 3> operands);
  FormulaId findBit(FormulaId a, unsigned position);
  /// Whether `a` is `b`, or a conjunction with `b` near its top.
  bool plainlyImplies(FormulaId a, FormulaId b) const;
  bool areOpposite(FormulaId a, FormulaId b) const;

  IdVector<FormulaId, Formula> formulas;
  llvm::DenseMap<std::tuple<uint8_t, uint32_t, uint32_t, uint32_t>, FormulaId> index;
  std::map<Exact, FormulaId> numbers;
  std::map<std::tuple<std::string, int64_t, int64_t>, FormulaId> named;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, FormulaId> knownBits;
};

} // namespace ambit
