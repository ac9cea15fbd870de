#include "IR/Lists.h"
#include "Proof/Encode/CodeEncoder.h"
#include "Semantics/StepText.h"

#include <fmt/format.h>

namespace ambit {
namespace {

void nameScalars(const Model &model, const std::string &name, TypeId id,
                 std::vector<StepRelation::Part> &parts) {
  const Type &type = model[id];
  if (type.isScalar())
    parts.push_back({.name = name, .type = id});
  if (type.isList()) {
    nameScalars(model, "size(" + name + ")", type.fields[SizeField].type, parts);
    return nameScalars(model, name, type.fields[ItemsField].type, parts);
  }
  for (const Field &field : type.fields)
    nameScalars(model, name + "." + field.name, field.type, parts);
  if (type.kind != TypeKind::Array)
    return;
  for (int64_t index = model[type.index].low; index <= model[type.index].high; ++index) {
    llvm::ArrayRef scalars(index);
    nameScalars(model, fmt::format("{}[{}]", name, valueText(model, type.index, scalars)),
                type.element, parts);
  }
}

} // namespace

std::vector<StepRelation::Part> scalarPartsOf(const Machine &machine, const std::string &name,
                                              TypeId type, BitAddress address) {
  std::vector<StepRelation::Part> parts;
  nameScalars(machine.model, name, type, parts);
  for (auto [part, slot] : llvm::zip_equal(parts, machine.layout.slots(type)))
    part.read = [at = address + slot.offset, encoding = slot.encoding](Config config) {
      return encoding.decode(readBits(config, at, encoding.width));
    };
  return parts;
}

CodeEncoder::CodeEncoder(SymbolicStore &store, SymbolicHost &host, const Machine &machine,
                         const Probes &probes)
    : store(store), host(host), model(store.model), formulas(store.formulas),
      layout(machine.layout), folder(model),
      valueSites(machine.valueSites ? &*machine.valueSites : nullptr),
      notesBranches(probes.branches), hasReturned(store.addCell(Never)) {
  auto addCells = [&](const SymbolicValue &value) {
    CellId first(store.cells.size());
    for (FormulaId scalar : value)
      store.addCell(scalar);
    return first;
  };
  for (VariableId id : model.variables.ids()) {
    const Variable &variable = model[id];
    std::string key = fmt::format("variable {}", id.index);
    homes.add(CellId(store.cells.size()));
    if (variable.storage == Storage::State) {
      for (auto [position, part] : llvm::enumerate(scalarPartsOf(
               machine, variable.name, variable.type, machine.program.places[id].address)))
        store.addScalarPart(fmt::format("{}.{}", key, position), part);
    } else if (variable.storage == Storage::Sensor) {
      addCells(store.relation.stimulus.sensors.emplace_back(id, store.anyValue(key, variable.type))
                   .second);
    } else if (variable.storage != Storage::Reference) {
      addCells(SymbolicValue(sizeOf(variable.type)));
    }
  }
  for (const Routine &routine : model.routines)
    results.add(addCells(SymbolicValue(routine.result ? sizeOf(routine.result) : 0)));
}

void CodeEncoder::initialise() {
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::Sensor)
      set(id, store.initialValue(model[id].type));
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State)
      set(id, valueAs(model[id].initial, model[id].type));
}

void CodeEncoder::bind(const EventPattern &pattern, llvm::ArrayRef<FormulaId> arguments) {
  for (auto [binder, parameter] : llvm::zip(pattern.binders, model[pattern.event].parameters)) {
    size_t size = scalarCount(model, parameter.type);
    // Machine leaves the initial value in an argument that is unchecked.
    bool isUnchecked = formulas.valueOf(arguments.front()) == Unchecked;
    if (binder)
      set(binder, isUnchecked ? store.initialValue(parameter.type)
                              : SymbolicValue(arguments.take_front(size)));
    arguments = arguments.drop_front(size);
  }
}

} // namespace ambit
