// What the Machine reports of the branches that code takes, and of the values that it handles.
#include "IR/Opaque.h"
#include "Semantics/Machine.h"

namespace ambit {

void Machine::noteOnce(Fact fact) {
  size_t key = fact.kind == FactKind::Branch
                   ? 2 * ((ManyRounds + 1) * fact.id + fact.value)
                   : 2 * ((*valueSites)[ValueSiteId(fact.id)].firstCase + fact.value) + 1;
  if (key >= lastPositions.size())
    lastPositions.resize(2 * key + 1);
  // A position from an earlier step holds some other fact now, so nothing needs to be cleared.
  uint32_t &position = lastPositions[key];
  if (position >= actorStart && position < facts.size() && facts[position] == fact)
    return;
  position = facts.size();
  facts.push_back(fact);
}

void Machine::noteBranch(Fact branch, CallMemo *call) {
  if (call && !llvm::is_contained(call->branches, branch))
    call->branches.push_back(branch);
  if (!isProbing)
    noteOnce(branch);
}

void Machine::probeInput(EventId input, BodyId body, BitAddress arguments) {
  if (valueSites)
    probeScalars(valueSites->ofInput(input, body), layout.argumentSlots(input), arguments);
}

void Machine::probeVariable(VariableId variable) {
  if (!valueSites || isProbing)
    return;
  std::vector<Slot> &slots = transientSlots[variable];
  if (slots.empty())
    slots = layout.slots(model[variable].type);
  probeScalars(valueSites->ofVariable(variable), slots, program.places[variable].address);
}

void Machine::probeScalars(llvm::ArrayRef<ValueSiteId> sites, llvm::ArrayRef<Slot> slots,
                           BitAddress address) {
  for (auto [site, slot] : llvm::zip(sites, slots)) {
    if (isUnused(address, slot))
      continue;
    BitSpan field{address + slot.offset, slot.encoding.width};
    probeScalar(site, {slot.encoding.decode(read(field)),
                       trace && field.size != 0 ? trace->termAt(field.address) : TermId()});
  }
}

bool Machine::isStale(Traced opaque) {
  std::vector<int64_t> others = host.heldOpaqueValues();
  others.push_back(storedOpaque(NeverIssued));
  return llvm::none_of(others, [&](int64_t other) {
    if (trace)
      trace->pinComparison(Operator::Equal, opaque, {other});
    return opaque.value == other;
  });
}

void Machine::probeScalar(ValueSiteId site, Traced value, std::optional<Traced> other) {
  if (other && trace && (value.term || other->term))
    trace->pinComparison(Operator::Equal, value, *other);
  if (other && value.value == other->value)
    return;
  for (auto [number, each] : llvm::enumerate((*valueSites)[site].cases)) {
    Fact fact{FactKind::Value, site.index, static_cast<int64_t>(number)};
    if (each.kind == ValueCase::Kind::IsStale) {
      if (isStale(value))
        noteOnce(fact);
      continue;
    }
    MaskedEquality equality{value, other.value_or(Traced{each.pattern()}), each.mask()};
    if (equality.holds())
      noteOnce(fact);
    else if (trace)
      trace->watch(fact, equality);
  }
}

} // namespace ambit
