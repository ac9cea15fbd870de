// The structure of guards.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// Whether two expressions read the same. Two absent ones do.
bool sameExpr(const Model &model, ExprId a, ExprId b);

/// The conditions that `&&`, `||` and `!` join, left to right. Identical ones count once.
std::vector<ExprId> clausesOf(const Model &model, ExprId guard);

/// The guard's value if clause i has the truth of bit i of `row`.
bool outcomeOf(const Model &model, ExprId guard, const std::vector<ExprId> &clauses, uint64_t row);

/// The other parts of a guard, innermost first, each with the truth that it must have for `clause`
/// to decide the guard.
std::vector<std::pair<ExprId, bool>> decidingContextOf(const Model &model, ExprId guard,
                                                       ExprId clause);

/// The clauses that compare two numbers.
std::vector<ExprId> comparisonsOf(const Model &model, ExprId guard);

} // namespace ambit
