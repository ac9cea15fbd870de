// Runs code once for each way that the environment's values can steer it.
//
// Each run is concrete, on the one evaluator, and leaves the conditions that its path depended on.
// Changing each of those in turn leads to the other paths. So an argument that is only compared
// with a constant costs two runs, however many values it has. Each fact that a path has watched for
// costs at most one more.
#pragma once

#include "Semantics/Symbolic/Solver.h"
#include "Semantics/Symbolic/Trace.h"

namespace ambit {

class Random;

/// The model's own numbers, at most so many: a value is likely to be compared with one of them.
std::vector<int64_t> landmarksOf(const Model &model, size_t most);

class CaseSplitter {
public:
  /// Reasons for missing a case are added to `gaps`.
  CaseSplitter(const Model &model, const Budget *budget, std::set<Gap> &gaps);

  /// `run` must do the same whenever the values that it draws from the trace are the same. It
  /// returns whether to go on. The result tells whether every case was run.
  bool forEachCase(llvm::function_ref<bool(Trace &)> run, size_t maxCases = 4 * MaxEnumerated,
                   Valuation first = {});
  /// During a run: the values that a term has on the path so far.
  const SolverAnswer &valuesOf(Traced traced);
  const Terms &allTerms() const { return terms; }
  /// See Solver::guessesFirst.
  bool guessesFirst = false;
  /// Once the solver has worked this much, forEachCase gives up, and notes no gap.
  Work solverLimit = EndlessWork;

  struct Sampling {
    size_t maxCases;
    /// Whether the complete solver is asked where a local search finds no values.
    bool isThorough = false;
    /// The facts that are worth watching for. Without it, none is.
    std::function<bool(Fact)> isSought;
  };
  /// Runs some of the cases, starting with `first`. Values that are only stored make no further
  /// ones. `run` returns how many leading constraints of its path are to stay as they are.
  void sampleCases(Valuation first, Sampling sampling, Random &random,
                   llvm::function_ref<size_t(Trace &)> run);

  Work work() const { return searchWork + solverWork; }
  /// The part of that which the complete solver has taken.
  Work workOfSolver() const { return solverWork; }

private:
  struct Case {
    Valuation valuation;
    /// The alternatives to this many leading constraints belong to other cases.
    size_t settled = 0;
  };

  void renewSolver();
  /// Runs the last case again for each of its watches that other values can meet on its path. False
  /// if `run` does not go on, or the solver may not.
  bool runWatched(const Valuation &values, llvm::function_ref<bool(Trace &)> run, bool &complete);
  /// Changes to `values` that meet a watch of the last run.
  std::optional<Valuation> meet(const Watch &watch, const Valuation &values, bool isThorough,
                                Random &random);
  /// Changes to `values` that give the last constraint's term another value.
  std::optional<Valuation> divert(llvm::ArrayRef<Constraint> path, const Valuation &values,
                                  bool isThorough, Random &random);

  const Model &model;
  const Budget *budget;
  std::set<Gap> &gaps;
  Terms terms;
  std::optional<Solver> solver;
  Trace trace{terms};
  Work searchWork = 0, solverWork = 0;
};

} // namespace ambit
