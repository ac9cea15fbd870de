// Finds the values that a term can take under constraints: by enumeration where the unknowns have
// few values, and otherwise with Z3.
#pragma once

#include "Semantics/Symbolic/Term.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class SmtSolver;

/// How many combinations of values are tried one by one.
inline constexpr uint64_t MaxEnumerated = 1 << 16;

struct Query {
  std::vector<Constraint> constraints;
  TermId term;

  /// About the last constraint of a path, under those before it that are tied to its unknowns.
  static Query aboutLast(const Terms &terms, llvm::ArrayRef<Constraint> path);
  /// All that it depends on, operands first.
  std::vector<TermId> closure(const Terms &terms) const;

  friend auto operator<=>(const Query &, const Query &) = default;
};

struct SolverAnswer {
  /// For each value of the term, a valuation that gives it.
  std::map<int64_t, Valuation> witnesses;
  /// Why values may be missing.
  std::optional<Gap> gap;
};

class Solver {
public:
  /// Where there are too many values to list, `landmarks` are the ones worth trying. What solving
  /// costs is added to `work`.
  Solver(const Terms &terms, std::vector<int64_t> landmarks, Work &work, const Budget *budget);
  ~Solver();

  /// The values of the last constraint's term under the constraints before it. Witnesses assign
  /// only the unknowns that are tied to that term. The answer lives as long as the solver.
  const SolverAnswer &alternatives(llvm::ArrayRef<Constraint> path);

  /// Whether a truth is first tried on likely values. That is quick, but witnesses are less plain.
  bool guessesFirst = false;

  size_t storedWitnesses() const { return witnessCount; }

private:
  SolverAnswer solve(const Query &query);

  const Terms &terms;
  std::vector<int64_t> landmarks;
  Work &work;
  const Budget *budget;
  std::map<Query, SolverAnswer> answers;
  size_t witnessCount = 0;
  std::unique_ptr<SmtSolver> smt;
};

} // namespace ambit
