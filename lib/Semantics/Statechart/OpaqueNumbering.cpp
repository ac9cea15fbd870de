#include "Semantics/Statechart/OpaqueNumbering.h"

#include <fmt/format.h>

namespace ambit {
namespace {

bool isOpaque(const Type &type) { return type.kind == TypeKind::Opaque; }

void addOpaqueSlots(llvm::ArrayRef<Slot> slots, BitAddress address, std::vector<Slot> &found) {
  for (const Slot &slot : slots)
    if (slot.opaque)
      found.push_back({address + slot.offset, slot.encoding, slot.opaque});
}

int64_t valueIn(MemoryView memory, const Slot &slot) {
  return slot.encoding.decode(memory.read({slot.offset, slot.encoding.width}));
}

} // namespace

OpaqueNumbering::OpaqueNumbering(Machine &machine, const PackedQueue &deferred,
                                 const PackedQueue &sent)
    : queues{&deferred, &sent}, shown(machine.reserved.take(std::bit_width<Word>(MaxReference))) {
  const Model &model = machine.model;
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State)
      addOpaqueSlots(machine.layout.slots(model[id].type), machine.program.places[id].address,
                     variables);
  if (llvm::count_if(model.types, isOpaque) > 1)
    for (TypeId id : model.types.ids())
      if (isOpaque(model[id]))
        retired[id] = machine.reserved.take(machine.layout.size(id));
}

std::vector<Slot> OpaqueNumbering::slotsIn(const Machine &machine, MemoryView memory) const {
  std::vector<Slot> slots = variables;
  for (const PackedQueue *queue : queues)
    for (unsigned position = 0, size = queue->size(memory); position < size; ++position)
      addOpaqueSlots(machine.layout.argumentSlots(queue->eventAt(memory, position)),
                     queue->extra(position).end(), slots);
  return slots;
}

std::set<int64_t> OpaqueNumbering::heldIn(const Machine &machine, MemoryView memory,
                                          TypeId type) const {
  std::set<int64_t> held;
  for (const Slot &slot : slotsIn(machine, memory))
    if (int64_t value = valueIn(memory, slot);
        slot.opaque == type && value > storedOpaque(NeverIssued))
      held.insert(value);
  return held;
}

std::vector<int64_t> OpaqueNumbering::held(const Machine &machine) const {
  std::vector<int64_t> values;
  for (const Slot &slot : slotsIn(machine, machine.memory()))
    values.push_back(valueIn(machine.memory(), slot));
  return values;
}

void OpaqueNumbering::checkArguments(Machine &machine, Signal input) const {
  std::vector<Slot> arguments;
  addOpaqueSlots(machine.layout.argumentSlots(input.event), input.arguments, arguments);
  for (const Slot &slot : arguments) {
    // It is past the last item of a list.
    if (valueIn(machine.memory(), slot) == 0)
      continue;
    int64_t reference = *referenceOf(valueIn(machine.memory(), slot));
    Location location = machine.model[input.event].location;
    if (reference > shownValues(machine.memory()))
      return machine.fail(FaultKind::Assumption, location,
                          fmt::format("no output has shown ${} yet", reference));
    if (retired.empty())
      continue;
    std::set<int64_t> known = heldIn(machine, machine.memory(), slot.opaque);
    known.insert(storedOpaque(NeverIssued));
    known.insert(machine.read(retired.at(slot.opaque)));
    if (llvm::none_of(known, [&](int64_t value) {
          return machine.compare(slot.offset, slot.encoding, Operator::Equal, value);
        }))
      return machine.fail(FaultKind::Assumption, location,
                          fmt::format("${} is no {} that the model holds, or has last held",
                                      reference, machine.model[slot.opaque].name));
  }
}

void OpaqueNumbering::renumber(Machine &machine, Config source) const {
  std::map<int64_t, int64_t> numbers;
  int64_t count = shownValues(machine.memory());
  for (uint32_t position : machine.opaqueOutputs) {
    int64_t &value = machine.facts[position].value;
    if (value < 0) {
      auto [entry, isNew] = numbers.try_emplace(value, storedOpaque(count + 1));
      count += isNew;
      value = entry->second;
    }
    value = referenceOf(value).value_or(Unchecked);
  }
  for (Fact &fact : machine.facts)
    if (fact.kind == FactKind::Seen && fact.id != 0 && numbers.contains(fact.value))
      fact.value = numbers[fact.value];
  if (count > MaxReference)
    return machine.fail(FaultKind::Bound, machine.model.location,
                        fmt::format("more than {} opaque values are shown", MaxReference));
  machine.write(shown, count);

  int64_t unshown = 0;
  for (const Slot &slot : slotsIn(machine, machine.memory()))
    if (int64_t value = valueIn(machine.memory(), slot); value < 0) {
      auto [entry, isNew] = numbers.try_emplace(value, unshown - 1);
      unshown -= isNew;
      machine.write({slot.offset, slot.encoding.width}, slot.encoding.encode(entry->second));
    }
  // The source is read too, where the step has overwritten it.
  if (machine.footprint && !retired.empty())
    machine.footprint->readWritten();
  for (auto [type, field] : retired) {
    std::set<int64_t> held = heldIn(machine, machine.memory(), type);
    for (int64_t value : heldIn(machine, source, type))
      if (!held.contains(value))
        machine.write(field, value);
  }
}

} // namespace ambit
