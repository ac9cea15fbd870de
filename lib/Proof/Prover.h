// Proves that something holds in no step from any reachable configuration.
//
// Each method only proposes lemmas. Nothing counts until Induction has admitted them.
#pragma once

#include "Proof/RangeAnalysis.h"

namespace ambit {

class Prover {
public:
  /// From cheap to dear. Each includes those before it.
  enum class Method { Induction, Ranges, Spacer };

  Prover(const StepRelation &relation, FormulaSolver &solver) : induction(relation, solver) {}

  /// Tells it of a reachable configuration, which saves queries.
  void addSample(Config config) { samples.push_back(induction.relation.valuesIn(config)); }

  /// Impossible if it is proved, and Possible if no method can prove it. If `ifSuccessful`, only
  /// steps that have a target count.
  FormulaSolver::Answer refute(FormulaId unwanted, Method method, bool ifSuccessful = false);

  Induction induction;

private:
  bool followsByInduction(FormulaId unwanted);
  /// Says if it has found new lemmas.
  bool findRanges(const Cone &cone);
  FormulaSolver::Answer askSpacer(FormulaId unwanted, const Cone &cone);

  std::vector<std::vector<int64_t>> samples;
  std::vector<Cone> analysed;
  /// Is kept for as long as it is unfinished.
  std::optional<RangeAnalysis> ranges;
  /// What has been found possible in its own cone.
  std::set<FormulaId> needingWhole;
};

} // namespace ambit
