// Translates formulas for Z3, and back.
#pragma once

#include "Semantics/Symbolic/Formula.h"

#include <z3++.h>

#include <unordered_map>

namespace ambit {

class Z3Formulas {
public:
  /// If it `isLinear`, a product or quotient of two variables may take any value of its range.
  Z3Formulas(z3::context &context, Formulas &formulas, bool isLinear)
      : constants(context), context(context), formulas(formulas), isLinear(isLinear),
        definitions(context) {}

  z3::expr truth(FormulaId id) { return translate(id), asTruth(id); }
  /// A Boolean for a variable that is a truth, and otherwise an integer.
  z3::expr valueFor(FormulaId variable, FormulaId value);
  bool has(FormulaId id) const { return translated.contains(id.index); }
  size_t size() const { return translated.size(); }
  /// The ranges of the variables and the meaning of the quotients that have come up since the last
  /// call. They can always be met.
  z3::expr takeDefinitions();

  /// Absent if it has anything but linear arithmetic on the variables that have been translated.
  FormulaId translateBack(const z3::expr &expr);

  /// All that it has made.
  z3::expr_vector constants;

private:
  void translate(FormulaId root);
  z3::expr translateOne(FormulaId id);
  z3::expr asTruth(FormulaId id) const;
  z3::expr asInteger(FormulaId id) const;
  z3::expr integer(Exact value) const;
  z3::expr constant(const z3::sort &sort);
  z3::expr integerWithin(ExactRange range);
  FormulaId applyBack(Z3_decl_kind kind, const FormulaList &operands);

  z3::context &context;
  Formulas &formulas;
  bool isLinear;
  z3::expr_vector definitions;
  std::unordered_map<uint32_t, z3::expr> translated;
  /// By Z3's ids.
  std::unordered_map<unsigned, FormulaId> origins;
};

} // namespace ambit
