// Reads the states and variables of a statechart's configuration.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

class ChartInspector final : public Inspector {
public:
  ChartInspector(const Machine &machine, const ChartPlan &plan);

  std::vector<StateId> activeStates(Config config) const override;
  std::vector<std::string> stateNames(Config config) const override;
  std::vector<VariableValue> variables(Config config) const override;
  bool isFinal(Config config) const override;
  int64_t shownValues(Config config) const override;

private:
  const Machine &machine;
  const Model &model;
  const ChartPlan &plan;
  std::vector<VariableId> stateVariables;
  /// Filled when a name is first asked for.
  mutable IdVector<StateId, std::string> qualifiedNames;
};

} // namespace ambit
