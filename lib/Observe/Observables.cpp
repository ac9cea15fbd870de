#include "Observe/Observables.h"

#include "IR/Harness.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit {
namespace {

std::vector<const InstancePath *> pathsUnderTest(const Harness &harness) {
  std::vector<const InstancePath *> paths;
  for (InstancePathId id : harness.paths.ids())
    if (!harness.paths[id].isSpare && (!harness.whole || harness.isWithinChosen(id)))
      paths.push_back(&harness.paths[id]);
  return paths;
}

std::string nameWithin(const InstancePath &path, const std::string &name) {
  return path.title.empty() ? name : path.title + "." + name;
}

} // namespace

std::vector<std::string> observableStates(const Model &model) {
  std::vector<std::string> names;
  if (model.harness) {
    for (const InstancePath *path : pathsUnderTest(*model.harness))
      for (StateId state : model[model[path->body].state].children)
        names.push_back(nameWithin(*path, model[state].name));
    return names;
  }
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  for (StateId id : model.states.ids())
    if (model[id].parent && model[id].isBasic())
      names.push_back(qualified[id]);
  return names;
}

std::vector<std::pair<std::string, VariableId>> observableVariables(const Model &model) {
  std::vector<std::pair<std::string, VariableId>> variables;
  if (!model.harness) {
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::State)
        variables.emplace_back(model[id].name, id);
    return variables;
  }
  std::set<std::string> names;
  for (const InstancePath *path : pathsUnderTest(*model.harness)) {
    size_t parameters = model[model[path->body].module].parameters.size();
    for (auto [position, variable] : llvm::enumerate(variablesOf(model, path->body)))
      if (std::string name = nameWithin(*path, model[variable].name);
          position >= parameters && !moduleOfType(model, model[variable].type) &&
          names.insert(name).second)
        variables.emplace_back(name, variable);
  }
  return variables;
}

const std::string &instanceName(const Model &model, uint32_t path) {
  return model.harness->paths[InstancePathId(path)].name;
}

} // namespace ambit
