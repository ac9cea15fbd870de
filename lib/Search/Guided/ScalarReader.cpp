#include "Search/Guided/ScalarReader.h"

#include "Semantics/Machine.h"

namespace ambit {

std::vector<VariableId> stateVariablesOf(const Model &model, BodyId body) {
  if (body)
    return variablesOf(model, body);
  std::vector<VariableId> variables;
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State)
      variables.push_back(id);
  return variables;
}

const std::vector<ScalarReader::Field> &ScalarReader::fieldsOf(const Machine &machine,
                                                               BodyId body) {
  auto [entry, isNew] = fields.try_emplace(body);
  if (!isNew)
    return entry->second;
  for (VariableId id : stateVariablesOf(machine.model, body)) {
    std::vector<Slot> slots = machine.layout.slots(machine.model[id].type);
    for (uint32_t index = 0; index < slots.size(); ++index)
      if (const Slot &slot = slots[index]; slot.encoding.width != 0)
        entry->second.push_back(
            {{0, id, index, static_cast<uint32_t>(slots.size()), slot.encoding.values, 0},
             {machine.program.places[id].address + slot.offset, slot.encoding}});
  }
  llvm::stable_sort(entry->second,
                    [](auto &a, auto &b) { return a.scalar.count < b.scalar.count; });
  return entry->second;
}

llvm::ArrayRef<ScalarReader::Scalar> ScalarReader::read(TransitionSystem &system, Config config) {
  scalars.clear();
  uint32_t instance = 0;
  system.inspect(config, [&](Machine &machine, BodyId body) {
    for (const auto &[scalar, slot] : fieldsOf(machine, body)) {
      Scalar &added = scalars.emplace_back(scalar);
      added.instance = instance;
      added.value = slot.encoding.decode(
          machine.read({machine.presentBase + slot.offset, slot.encoding.width}));
    }
    ++instance;
  });
  return scalars;
}

} // namespace ambit
