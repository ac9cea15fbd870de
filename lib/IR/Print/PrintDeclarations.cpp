#include "IR/Print/ModelLayout.h"
#include "Support/Text.h"

namespace ambit {

void ModelLayout::printDeclarations(BodyId owner) {
  if (!owner || owner == RootBody)
    for (const std::string &text : llvm::drop_begin(model.strings))
      line("strings {};", quote(text));
  printTypes(owner);
  printConstants(owner);
  if (!owner)
    printEvents();
  printVariables(owner);
  for (RoutineId id : contents[owner].routines)
    printRoutine(model[id]);
  for (InvariantId id : contents[owner].invariants)
    line("invariant {}{}: {};", spellName(model[id].name), tags(model[id].requirements),
         code.value(model[id].condition));
  for (PropertyId id : model.properties.ids())
    line("property {}{}: {};", spellName(model[id].name), tags(model[id].requirements),
         code.claim(model[id]));
}

void ModelLayout::printTypes(BodyId owner) {
  // The reader takes these first.
  std::vector<TypeId> types = contents[owner].types;
  std::ranges::stable_partition(types, [&](TypeId id) {
    return model[id].kind == TypeKind::Enum || model[id].kind == TypeKind::Opaque;
  });
  for (TypeId id : types) {
    TypeKind kind = model[id].kind;
    if (kind == TypeKind::Module)
      continue;
    if (kind == TypeKind::Opaque)
      line("opaque type {};", code.type(id));
    else if (kind == TypeKind::Enum || (kind == TypeKind::Record && !model[id].isList()))
      line("{} {} {}", kind == TypeKind::Enum ? "enum" : "record", code.type(id),
           code.definition(id));
    else if (!model[id].name.empty())
      line("type {} = {};", code.type(id), code.definition(id));
  }
}

void ModelLayout::printConstants(BodyId owner) {
  for (ConstantId id : contents[owner].constants) {
    const Constant &constant = model[id];
    const Expr &value = model[constant.value];
    bool implied = constant.type <= StringType && constant.type == value.type &&
                   value.kind != ExprKind::Unbound;
    line("const {}{} = {};", spellCodeName(constant.name),
         implied ? "" : ": " + code.type(constant.type), code.value(constant.value));
  }
}

void ModelLayout::printEvents() {
  for (EventId id : model.events.ids()) {
    const Event &event = model[id];
    if (event.isProse || event.kind > EventKind::Internal)
      continue;
    std::string parameters =
        joined(event.parameters, [&](const Field &each) { return code.field(each); });
    line("{} {}{};",
         event.kind == EventKind::Input    ? "input"
         : event.kind == EventKind::Output ? "output"
                                           : "event",
         code.declaredEvent(id), parameters.empty() ? "" : "(" + parameters + ")");
  }
}

void ModelLayout::printVariables(BodyId owner) {
  for (VariableId id : contents[owner].variables)
    if (const Variable &variable = model[id];
        variable.storage <= Storage::Sensor && !variable.isProse)
      line("{} {}{};",
           variable.storage == Storage::Sensor  ? "sensor"
           : moduleOfType(model, variable.type) ? "modvar"
                                                : "var",
           code.field({variable.name, variable.type}),
           variable.initial ? " = " + code.value(variable.initial) : "");
}

void ModelLayout::printRoutine(const Routine &routine) {
  auto parameter = [&](VariableId id) {
    return (model[id].storage == Storage::Reference ? "var " : "") +
           code.field({model[id].name, model[id].type});
  };
  line("{} {}({}){} {}",
       routine.result            ? "function"
       : routine.isPureProcedure ? "pure procedure"
                                 : "procedure",
       spellCodeName(routine.name), joined(routine.parameters, parameter),
       routine.result ? ": " + code.type(routine.result) : "", code.block(routine.body, indent));
}

} // namespace ambit
