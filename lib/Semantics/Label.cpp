#include "Semantics/Label.h"

#include <llvm/Support/xxhash.h>

namespace ambit {

FactList outputsOf(Facts facts) {
  FactList outputs;
  llvm::copy_if(facts, std::back_inserter(outputs), [](Fact fact) { return fact.isOutput(); });
  return outputs;
}

int64_t waitOf(Facts facts) {
  auto waits = factsOf(stimulusOf(facts), FactKind::Wait);
  return waits.empty() ? 0 : waits.begin()->value;
}

uint64_t hashFacts(Facts facts) {
  static_assert(std::has_unique_object_representations_v<Fact>);
  return llvm::xxh3_64bits(
      {reinterpret_cast<const uint8_t *>(facts.data()), facts.size() * sizeof(Fact)});
}

FactList withSensors(Facts stimulus, Facts others) {
  FactList whole(stimulus);
  for (const Fact &sensor : factsOf(others, FactKind::Sensor))
    if (llvm::none_of(factsOf(stimulus, FactKind::Sensor),
                      [&](const Fact &own) { return own.id == sensor.id; }))
      whole.push_back(sensor);
  std::stable_sort(std::ranges::find(whole, FactKind::Sensor, &Fact::kind), whole.end(),
                   [](const Fact &a, const Fact &b) { return a.id < b.id; });
  return whole;
}

FactList withPicks(Facts stimulus, Facts others) {
  FactList whole(stimulus);
  for (const Fact &pick : factsOf(others, FactKind::Picked))
    if (llvm::none_of(factsOf(stimulus, FactKind::Picked),
                      [&](const Fact &own) { return own.id == pick.id; }))
      whole.insert(std::ranges::find(whole, FactKind::Sensor, &Fact::kind), pick);
  return whole;
}

std::vector<int64_t> branchesOf(Facts facts) {
  std::vector<int64_t> branches;
  for (const Fact &choice : factsOf(facts, FactKind::Chose))
    branches.push_back(choice.value);
  return branches;
}

FactList shapeOf(Facts facts) {
  FactList shape;
  llvm::copy_if(facts, std::back_inserter(shape), [](Fact fact) {
    return fact.kind == FactKind::Input || fact.kind == FactKind::Wait ||
           fact.kind == FactKind::Fired;
  });
  return shape;
}

LabelId &LabelTable::bucketFor(Facts facts) {
  size_t mask = buckets.size() - 1;
  size_t at = hashFacts(facts) & mask;
  while (buckets[at] && labels[buckets[at]] != facts)
    at = (at + 1) & mask;
  return buckets[at];
}

LabelId LabelTable::intern(Facts facts) {
  if (interned * 2 >= buckets.size())
    for (LabelId label : std::exchange(buckets, std::vector<LabelId>(buckets.size() * 2)))
      if (label)
        bucketFor(labels[label]) = label;
  LabelId &bucket = bucketFor(facts);
  if (!bucket) {
    bucket = append(facts);
    ++interned;
  }
  return bucket;
}

LabelId LabelTable::append(Facts facts) {
  endings.add(facts.empty() ? FactKind::Input : facts.back().kind);
  return labels.add(facts.copy(storage));
}

LabelId LabelTable::intern(Facts facts, const Fault &fault) {
  auto [entry, isNew] =
      faultIndex.try_emplace({fault.location.offset, fault.message}, faults.size());
  if (isNew)
    faults.push_back(fault);
  FactList whole(facts);
  whole.push_back({FactKind::Fault, entry->second});
  return intern(whole);
}

LabelId LabelTable::adopt(const LabelTable &other, LabelId label) {
  const Fault *fault = other.fault(label);
  return fault ? intern(other[label].drop_back(), *fault) : intern(other[label]);
}

} // namespace ambit
