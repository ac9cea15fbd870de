// Solves a query about one run with Z3.
#pragma once

#include "Semantics/Symbolic/Solver.h"

namespace ambit {

class SmtSolver {
public:
  virtual ~SmtSolver() = default;

  /// Adds up to `limit` values of the query's term that `answer` lacks. Sets the answer's gap
  /// unless it proves that there are no more. Returns what that has cost.
  virtual Work findMore(const Terms &terms, const Query &query, uint64_t limit,
                        SolverAnswer &answer) = 0;
};

/// Takes about 20 ms, so it is called only on need.
std::unique_ptr<SmtSolver> makeSmtSolver(const Budget *budget);

} // namespace ambit
