// Expressions over the values that the environment chooses. Equal terms have equal ids.
#pragma once

#include "IR/Operator.h"
#include "IR/Type.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

using TermId = Id<struct TermTag>;
/// One scalar of an argument, a sensor or a wide choice.
using UnknownId = uint64_t;

enum class TermKind : uint8_t {
  Constant,
  Unknown,
  Apply,   ///< `op` on the operands. Its value matters only where that is defined.
  Defined, ///< Whether `op` on the operands has a result.
};

struct Term {
  TermKind kind;
  Operator op = Operator::Add;
  /// Both are present in an Apply or Defined; a unary operator has the same one twice.
  TermId left, right;
  /// A constant, or an UnknownId.
  int64_t value = 0;
  /// Holds every value that the term can take.
  Interval range;
  /// One bit for each unknown below it. Unknowns may share a bit.
  uint64_t unknowns = 0;
};

/// Holds every result of `op` on such operands. Absent if some of them have no result.
std::optional<Interval> rangeOfResult(Operator op, Interval a, Interval b);

/// A term's operands have lower ids than the term.
class Terms {
public:
  TermId constant(int64_t value);
  TermId unknown(UnknownId id, Interval values);
  TermId apply(Operator op, TermId left, TermId right);
  /// Absent if `op` has a result for every value of the operands.
  TermId defined(Operator op, TermId left, TermId right);

  const Term &operator[](TermId id) const { return terms[id]; }
  size_t size() const { return terms.size(); }

  /// `roots` and everything below them, operands first.
  std::vector<TermId> closure(std::vector<TermId> roots) const;

private:
  TermId intern(Term term);

  IdVector<TermId, Term> terms;
  llvm::DenseMap<std::tuple<uint32_t, uint64_t, int64_t, int64_t>, TermId> index;
};

/// On the path that a run took, `term` had `value`.
struct Constraint {
  TermId term;
  int64_t value;

  friend auto operator<=>(const Constraint &, const Constraint &) = default;
};

/// Values for some unknowns. The others have their initial value.
using Valuation = std::vector<std::pair<UnknownId, int64_t>>;

} // namespace ambit
