#include "Emit/Bindings/Signature.h"

#include "Observe/Observables.h"
#include "Observe/Stimulus.h"

#include <llvm/ADT/STLExtras.h>

#include <functional>
#include <set>

namespace ambit {
namespace {

void collectNamedTypes(const Model &model, TypeId id, std::set<TypeId> &seen,
                       std::vector<TypeId> &named) {
  if (!id || !seen.insert(id).second)
    return;
  collectNamedTypes(model, model[id].element, seen, named);
  for (const Field &field : model[id].fields)
    collectNamedTypes(model, field.type, seen, named);
  if (!model[id].name.empty())
    named.push_back(id);
}

bool isDelayedSend(const Model &model, const Stmt &stmt) {
  if (stmt.kind != StmtKind::Send)
    return false;
  const Expr &delay = model[stmt.operands.front()];
  return delay.kind != ExprKind::Literal || delay.value != 0;
}

} // namespace

Signature::Signature(const Model &model)
    : variables(observableVariables(model)), isSynchronous(allowsSimultaneousInputs(model)) {
  std::set<TypeId> seen;
  std::set<std::string> portNames = {""};
  for (EventId id : model.events.ids()) {
    const Event &event = model[id];
    if (event.kind == EventKind::Condition)
      conditions.push_back(id);
    if (event.kind != EventKind::Input && event.kind != EventKind::Output)
      continue;
    (event.kind == EventKind::Input ? inputs : outputs).push_back(id);
    portNames.insert(event.port);
    for (const Field &parameter : event.parameters)
      collectNamedTypes(model, parameter.type, seen, messageTypes);
  }
  ports.assign(portNames.begin(), portNames.end());

  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::Sensor) {
      sensors.push_back(id);
      collectNamedTypes(model, model[id].type, seen, messageTypes);
    }
  allTypes = messageTypes;
  for (const auto &[name, id] : variables)
    collectNamedTypes(model, model[id].type, seen, allTypes);
  llvm::copy_if(allTypes, std::back_inserter(opaqueTypes),
                [&](TypeId id) { return model[id].kind == TypeKind::Opaque; });

  hasTime = llvm::any_of(model.transitions, [](const Transition &t) { return bool(t.delay); }) ||
            llvm::any_of(model.stmts, [&](const Stmt &s) { return isDelayedSend(model, s); });
  bool hasEventless = llvm::any_of(model.transitions, std::mem_fn(&Transition::isEventless));
  isStepOptional = !isSynchronous && hasEventless && sensors.empty() &&
                   llvm::any_of(model.exprs, [](auto &e) { return e.kind == ExprKind::NotYet; });
  hasSteps = isSynchronous || isStepOptional || (hasEventless && !sensors.empty());
}

std::vector<std::string> typeNamesOf(const Model &model, const std::vector<TypeId> &types) {
  auto names = llvm::map_range(types, [&](TypeId id) { return model[id].name; });
  return {names.begin(), names.end()};
}

} // namespace ambit
