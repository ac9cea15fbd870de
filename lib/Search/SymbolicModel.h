// The step relation that the engines on a solver share, made when the first of them needs it.
#pragma once

#include "Proof/Prover.h"
#include "Search/Guided/RunTree.h"

namespace ambit {

class SymbolicModel {
public:
  SymbolicModel(const Graph &graph, const Goals &goals)
      : graph(graph), goals(goals), solver(makeFormulaSolver(formulas, &graph.budget())) {}

  /// False once it is plain that there will be no relation.
  bool mayExist() const;
  /// Makes the relation if it is still missing, with more work at each call. Says if it exists.
  bool prepare();

  /// Some of the configurations that searches have reached. They last until one goes on.
  std::vector<Config> samples() const;

  /// Holds where a step shows one of the signs.
  FormulaId shows(const Prerequisite &signs);
  /// Holds in each deadlock.
  FormulaId deadlock();

  /// Lets the solver do so much more.
  void allow(Work work) { solver->workLimit = solver->work() + work; }

  const Graph &graph;
  const Goals &goals;
  Formulas formulas;
  const std::unique_ptr<FormulaSolver> solver;
  std::unique_ptr<StepRelation> relation;
  std::optional<Prover> prover;
  /// Of guided search, if there is one. They are more varied than the first nodes of a graph.
  const RunTree *keptRuns = nullptr;

private:
  unsigned attempts = 0;
  FormulaId stuck;
};

} // namespace ambit
