#include "Semantics/ArcMerger.h"

#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

std::pair<uint64_t, uint64_t> digestOf(Facts facts, llvm::ArrayRef<Word> target) {
  llvm::ArrayRef bytes(reinterpret_cast<const uint8_t *>(target.data()),
                       target.size() * sizeof(Word));
  return {hashFacts(facts), llvm::xxh3_64bits(bytes)};
}

FactList withoutValues(Facts facts) {
  FactList rest(facts);
  std::erase_if(rest, [](const Fact &fact) {
    return fact.isFreeValue() || fact.kind == FactKind::OutputArgument;
  });
  return rest;
}

} // namespace

void ArcMerger::reset() {
  firstCaseOfArc.clear();
  seenResponses.clear();
}

bool ArcMerger::isWanted(LabelId label) const {
  if (labels.breaksAssumption(label))
    return false;
  return !labels.isIgnored(label) || probes.ignoredInputs ||
         hasFact(labels[label], FactKind::Guard);
}

bool ArcMerger::repeatsOutcome(const Steps &outcomes, size_t step) {
  if (!probes.any() || outcomes.size() == 1 || !labels.isArc(outcomes.label(step)))
    return false;
  FactList unprobed(labels[outcomes.label(step)]);
  std::erase_if(unprobed, [](const Fact &fact) { return fact.isProbed(); });
  return !seenOutcomes.insert(digestOf(unprobed, outcomes.targetWords(step))).second;
}

LabelId ArcMerger::variantOf(LabelId label) {
  FactList variant(labels[label]);
  variant.push_back({FactKind::Variant});
  return labels.intern(variant);
}

void ArcMerger::mergeOnly(const Steps &outcomes, Steps &arcs) {
  seenOutcomes.clear();
  for (size_t step = 0; step < outcomes.size(); ++step)
    if (LabelId label = outcomes.label(step); isWanted(label))
      arcs.add(repeatsOutcome(outcomes, step) ? variantOf(label) : label, outcomes.target(step));
}

void ArcMerger::merge(const Steps &outcomes, Steps &arcs) {
  ++caseNumber;
  seenOutcomes.clear();
  for (size_t step = 0; step < outcomes.size(); ++step) {
    LabelId label = outcomes.label(step);
    if (!isWanted(label))
      continue;
    Facts facts = labels[label];
    llvm::ArrayRef<Word> target = outcomes.targetWords(step);
    bool isNewResponse = seenResponses.insert(digestOf(withoutValues(facts), target)).second;
    if (!labels.isArc(label)) {
      if (isNewResponse)
        arcs.add(label, target.data());
      continue;
    }
    auto first = firstCaseOfArc.try_emplace(digestOf(shapeOf(facts), target), caseNumber).first;
    if (first->second == caseNumber && !repeatsOutcome(outcomes, step))
      arcs.add(label, target.data());
    else if (isNewResponse && probes.any())
      arcs.add(variantOf(label), target.data());
  }
}

} // namespace ambit
