// Runs code once for each way that the environment's values can steer it.
//
// Each run is concrete, on the one evaluator, and leaves the conditions that its path depended on.
// Changing each of those in turn leads to the other paths. So an argument that is only compared
// with a constant costs two runs, however many values it has.
#pragma once

#include "Semantics/Symbolic/Solver.h"
#include "Semantics/Symbolic/Trace.h"

namespace ambit {

class CaseSplitter {
public:
  /// Reasons for missing a case are added to `gaps`.
  CaseSplitter(const Model &model, const Budget *budget, std::set<Gap> &gaps);

  /// `run` must do the same whenever the values that it draws from the trace are the same. It
  /// returns whether to go on. The result tells whether every case was run.
  bool forEachCase(llvm::function_ref<bool(Trace &)> run, size_t maxCases = 4 * MaxEnumerated);

private:
  const Model &model;
  const Budget *budget;
  std::set<Gap> &gaps;
  Terms terms;
  std::optional<Solver> solver;
  Trace trace{terms};
};

} // namespace ambit
