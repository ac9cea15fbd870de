#include "Semantics/Statechart/ChartInspector.h"

namespace ambit {

ChartInspector::ChartInspector(const Machine &machine, const ChartPlan &plan)
    : machine(machine), model(machine.model), plan(plan) {
  for (VariableId variable : model.variables.ids())
    if (model[variable].storage == Storage::State)
      stateVariables.push_back(variable);
}

std::vector<StateId> ChartInspector::activeStates(Config config) const {
  std::vector<StateId> basic;
  plan.forEachActive(config, RootState, [&](StateId state) {
    if (plan[state].children.empty())
      basic.push_back(state);
  });
  return basic;
}

std::vector<std::string> ChartInspector::stateNames(Config config) const {
  if (qualifiedNames.empty())
    qualifiedNames = qualifiedStateNames(model);
  std::vector<std::string> names;
  for (StateId state : activeStates(config))
    names.push_back(qualifiedNames[state]);
  return names;
}

std::vector<VariableValue> ChartInspector::variables(Config config) const {
  std::vector<VariableValue> values;
  for (VariableId id : stateVariables) {
    const Variable &variable = model[id];
    values.push_back(
        {variable.name, variable.type,
         machine.readScalars(config, machine.program.places[id].address, variable.type)});
  }
  return values;
}

bool ChartInspector::isFinal(Config config) const {
  return plan.hasEnded(config) || llvm::all_of(activeStates(config), [&](StateId state) {
           return model[state].kind == StateKind::Final;
         });
}

int64_t ChartInspector::shownValues(Config config) const {
  return plan.numbering ? plan.numbering->shownValues(config) : 0;
}

} // namespace ambit
