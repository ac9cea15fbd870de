#include "IR/Harness.h"
#include "IR/Model.h"
#include "Support/SortUnique.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

std::vector<PointId> pointsOf(const Model &model, BodyId body) {
  std::vector<PointId> points = model[model[body].module].points;
  llvm::append_range(points, model[body].points);
  return points;
}

std::vector<VariableId> variablesOf(const Model &model, BodyId body) {
  const Module &header = model[model[body].module];
  std::vector<VariableId> variables = header.parameters;
  llvm::append_range(variables, header.exports);
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State && model[id].owner == body)
      variables.push_back(id);
  return variables;
}

std::vector<StateId> restingStatesOf(const Model &model, BodyId body) {
  const State &own = model[model[body].state];
  return own.isBasic() ? std::vector{model[body].state} : own.children;
}

uint64_t elementCount(const Model &model, const Point &point) {
  uint64_t count = 1;
  for (TypeId dimension : point.dimensions)
    count = std::min(count * std::min(model[dimension].size(), MaxPoints + 1), MaxPoints + 1);
  return count;
}

bool isVisibleIn(const Model &model, BodyId owner, BodyId body) {
  while (body && body != owner)
    body = model[body].owner;
  return body == owner;
}

ModuleId moduleOfType(const Model &model, TypeId type) {
  while (model[type].kind == TypeKind::Array)
    type = model[type].element;
  return model[type].module;
}

const Model &withTester(const Model &system) {
  return system.harness->whole ? *system.harness->whole : system;
}

bool takesInputSets(const Model &model) {
  if (!model.harness || model.harness->whole)
    return model.notation == Notation::Synchronous;
  return llvm::any_of(model.modules, [](const Module &each) { return isProcessClass(each.kind); });
}

void Transition::leaveFrom(const Model &model, std::vector<StateId> states) {
  sortUnique(states);
  from = std::move(states);
  source = from.size() == 1 ? from.front() : model[owner].state;
}

} // namespace ambit
