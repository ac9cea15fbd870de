// A query laid out so that it is quick to evaluate for many values of its unknowns.
#pragma once

#include "Semantics/Symbolic/Solver.h"

namespace ambit {

class FlatQuery {
public:
  FlatQuery(const Terms &terms, const Query &query);

  /// What laying it out and evaluating it have cost.
  Work work() const { return 2 * order.size() + evaluations * (operations.size() + 4) / 12; }

protected:
  struct Input {
    TermId id;
    /// In `values`.
    size_t position;
    Interval range;
  };
  struct Required {
    size_t position;
    int64_t value;
  };

  size_t positionOf(TermId id) const { return llvm::lower_bound(order, id) - order.begin(); }
  /// Works out all other `values` from those of the inputs.
  [[gnu::flatten]] void evaluate() {
    ++evaluations;
    for (const Operation &operation : operations) {
      auto result = apply(operation.op, values[operation.left], values[operation.right]);
      values[operation.result] = operation.asksIfDefined ? result.has_value() : result.value_or(0);
    }
  }
  bool holds(Required constraint) const { return values[constraint.position] == constraint.value; }

  const Terms &terms;
  /// The term of each of `values`.
  std::vector<TermId> order;
  std::vector<int64_t> values;
  std::vector<int64_t> constants;
  std::vector<Input> inputs;
  std::vector<Required> required;

private:
  struct Operation {
    Operator op;
    bool asksIfDefined;
    size_t result, left, right;
  };

  std::vector<Operation> operations;
  uint64_t evaluations = 0;
};

} // namespace ambit
