#include "Semantics/Symbolic/Trace.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace ambit {
namespace {

constexpr size_t MaxOperations = 1 << 16, MaxConstraints = 1 << 13;

uint64_t ownerOf(EventId event) { return uint64_t{event.index} * 4; }
uint64_t ownerOf(VariableId variable) { return uint64_t{variable.index} * 4 + 1; }
uint64_t ownerOf(ExprId choice) { return uint64_t{choice.index} * 4 + 2; }
constexpr uint64_t OwnerOfStored = 3;

UnknownId unknownId(uint64_t step, uint64_t owner, uint32_t scalar) {
  return step << 46 | owner << 20 | scalar;
}

} // namespace

void Trace::begin(const Valuation &values) {
  valuation = &values;
  constraints.clear();
  watched.clear();
  shadows.clear();
  brought.clear();
  openDelays.clear();
  outcomes.clear();
  carried.clear();
  saved.clear();
  outputs.clear();
  unknowns.clear();
  stepNumber = operations = 0;
  isConcrete = false;
}

void Trace::pinUnknowns() {
  isConcrete = true;
  for (Traced each : std::exchange(unknowns, {}))
    if (Constraint constraint{each.term, each.value}; !llvm::is_contained(constraints, constraint))
      constraints.push_back(constraint);
}

Traced Trace::unknown(uint64_t owner, uint32_t scalar, Interval values) {
  UnknownId id = unknownId(stepNumber, owner, scalar);
  Traced traced{values.initial(), values.size() > 1 ? terms.unknown(id, values) : TermId()};
  for (auto [known, value] : *valuation)
    if (known == id && values.contains(value))
      traced.value = value;
  if (traced.term)
    unknowns.push_back(traced);
  if (isConcrete)
    pinUnknowns();
  return traced;
}

Traced Trace::argument(EventId event, uint32_t scalar, Interval values) {
  return redirect ? redirect({FactKind::Input, event.index}, scalar, values)
                  : unknown(ownerOf(event), scalar, values);
}

Traced Trace::sensor(VariableId variable, uint32_t scalar, Interval values) {
  return redirect ? redirect({FactKind::Sensor, variable.index}, scalar, values)
                  : unknown(ownerOf(variable), scalar, values);
}

Traced Trace::pick(ExprId choice, uint32_t scalar, Interval values) {
  return unknown(ownerOf(choice), scalar, values);
}

Traced Trace::stored(uint32_t number, Interval values) {
  return unknown(OwnerOfStored, number, values);
}

UnknownId Trace::storedId(uint32_t number) { return unknownId(0, OwnerOfStored, number); }

void Trace::bringIn(BitSpan field, Traced traced) {
  if (traced.term)
    brought.push_back({field.address, field.size, traced});
}

void Trace::addValues(Facts stimulus, uint64_t step, Valuation &values) {
  uint64_t owner = UINT64_MAX;
  uint32_t scalar = 0;
  for (const Fact &fact : stimulus) {
    uint64_t next = fact.kind == FactKind::Input    ? ownerOf(fact.event())
                    : fact.kind == FactKind::Picked ? ownerOf(ExprId(fact.id))
                    : fact.kind == FactKind::Sensor ? ownerOf(fact.variable())
                                                    : owner;
    if (std::exchange(owner, next) != next)
      scalar = 0;
    if (fact.isFreeValue())
      values.emplace_back(unknownId(step, owner, scalar++), fact.value);
  }
}

TermId Trace::combine(Operator op, Traced a, Traced b) {
  if (isConcrete || (!a.term && !b.term))
    return {};
  if (++operations > MaxOperations)
    pinUnknowns();
  TermId left = termOf(a);
  TermId right = termOf(b);
  pin({apply(op, a.value, b.value).has_value(), terms.defined(op, left, right)});
  return terms.apply(op, left, right);
}

void Trace::pin(Traced traced) {
  if (isConcrete || !traced.term || terms[traced.term].range.size() == 1)
    return;
  Constraint constraint{traced.term, traced.value};
  if (!llvm::is_contained(constraints, constraint))
    constraints.push_back(constraint);
  if (constraints.size() > MaxConstraints)
    pinUnknowns();
}

void Trace::pinComparison(Operator op, Traced a, Traced b) {
  if (!isConcrete && a.term != b.term)
    pin({*apply(op, a.value, b.value), terms.apply(op, termOf(a), termOf(b))});
}

void Trace::watch(Fact fact, MaskedEquality equality) {
  auto &[subject, reference, mask] = equality;
  if (isConcrete || subject.term == reference.term || (isSought && !isSought(fact)))
    return;
  if (!subject.term)
    std::swap(subject, reference);
  TermId left = subject.term, right = termOf(reference);
  // A plain equality stays linear.
  if (mask != ~int64_t{0}) {
    left = terms.apply(Operator::BitAnd, left, terms.constant(mask));
    right = reference.term ? terms.apply(Operator::BitAnd, right, terms.constant(mask))
                           : terms.constant(reference.value & mask);
  }
  TermId truth = terms.apply(Operator::Equal, left, right);
  if (llvm::none_of(watched, [&](auto &each) { return each.truth == truth && each.fact == fact; }))
    watched.push_back({fact, equality, truth, constraints.size()});
  if (watched.size() > MaxConstraints)
    pinUnknowns();
}

Interval Trace::valuesOfDelay(Traced &delay) {
  if (!opensDelays || !delay.term)
    return {delay.value, delay.value};
  openDelays.push_back(delay);
  Interval range = terms[std::exchange(delay.term, {})].range;
  return {std::max<int64_t>(range.low, 0), std::min<int64_t>(range.high, INT32_MAX)};
}

TermId Trace::termAt(BitAddress address) const {
  for (const Shadow &shadow : shadows)
    if (shadow.address == address)
      return shadow.traced.term;
  return {};
}

void Trace::setTerm(BitSpan field, Traced traced) {
  forget({field.address, 1});
  if (traced.term)
    shadows.push_back({field.address, field.size, traced});
}

void Trace::copy(BitAddress to, BitSpan from) {
  llvm::SmallVector<Shadow, 8> moved;
  for (const Shadow &shadow : shadows)
    if (from.contains(shadow.address))
      moved.push_back({shadow.address - from.address + to, shadow.width, shadow.traced});
  forget({to, from.size});
  llvm::append_range(shadows, moved);
}

void Trace::forget(BitSpan span) {
  std::erase_if(shadows, [&](const Shadow &shadow) { return span.contains(shadow.address); });
}

void Trace::pinAll(BitSpan span) {
  for (const Shadow &shadow : shadows)
    if (span.contains(shadow.address))
      pin(shadow.traced);
}

void Trace::save(uint64_t key, BitSpan span) {
  std::vector<Shadow> &kept = saved[key] = {};
  for (const Shadow &shadow : shadows)
    if (span.contains(shadow.address))
      kept.push_back({shadow.address - span.address, shadow.width, shadow.traced});
}

void Trace::restore(uint64_t key, BitSpan span) {
  forget(span);
  if (auto found = saved.find(key); found != saved.end())
    for (const Shadow &shadow : found->second)
      shadows.push_back({shadow.address + span.address, shadow.width, shadow.traced});
}

void Trace::enterStep() {
  shadows = brought;
  if (keepsOutcomes)
    outputs.clear();
  if (stepNumber > 0 && stepNumber <= carried.size())
    shadows = carried[stepNumber - 1];
}

void Trace::leaveStep(BitSpan configuration) {
  if (keepsOutcomes) {
    std::erase_if(shadows,
                  [&](const Shadow &each) { return !configuration.contains(each.address); });
    outcomes.push_back({outputs, shadows});
    return;
  }
  if (!spansSteps)
    return pinAll(configuration);
  if (carried.size() > stepNumber)
    return;
  carried.resize(stepNumber + 1);
  for (const Shadow &shadow : shadows)
    if (configuration.contains(shadow.address))
      carried.back().push_back(shadow);
}

} // namespace ambit
