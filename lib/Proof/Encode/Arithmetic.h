// The language's operators as formulas. They are linear, but for products and quotients of two
// wide values.
#pragma once

#include "Semantics/Symbolic/Formula.h"

namespace ambit {

struct SymbolicResult {
  /// Matters only where it is defined.
  FormulaId value;
  FormulaId isDefined = Always;
};

/// What `apply` gives for any values of the operands.
SymbolicResult encodeOperator(Formulas &formulas, Operator op, FormulaId a, FormulaId b);

} // namespace ambit
