#include "Semantics/ArcMerger.h"

namespace ambit {

inline ArcMerger::Reduced &ArcMerger::reduced(LabelId label) {
  if (!reducedLabels.contains(label))
    reducedLabels.resize(labels.size());
  return reducedLabels[label];
}

inline LabelId ArcMerger::shape(LabelId label) {
  LabelId &result = reduced(label).shape;
  return result ? result : result = reductions.intern(shapeOf(labels[label]));
}

LabelId ArcMerger::without(LabelId &result, LabelId label, bool (*isDropped)(const Fact &)) {
  if (result)
    return result;
  FactList rest(labels[label]);
  std::erase_if(rest, isDropped);
  return result = reductions.intern(rest);
}

bool ArcMerger::isWanted(LabelId label) const {
  if (labels.breaksAssumption(label))
    return false;
  return !labels.isIgnored(label) || keepsIgnored || hasFact(labels[label], FactKind::Guard);
}

bool ArcMerger::isNewResponse(const Steps &outcomes, size_t step) {
  LabelId label = outcomes.label(step);
  LabelId response = without(reduced(label).withoutValues, label, [](const Fact &fact) {
    return fact.isFreeValue() || fact.kind == FactKind::OutputArgument;
  });
  return seenResponses.insert(response, outcomes.target(step)).second;
}

inline bool ArcMerger::repeatsOutcome(const Steps &outcomes, size_t step) {
  LabelId label = outcomes.label(step);
  if (!keepsVariants || outcomes.size() == 1 || !labels.isArc(label))
    return false;
  LabelId unprobed = without(reduced(label).withoutProbes, label,
                             [](const Fact &fact) { return fact.isProbed(); });
  return !seenOutcomes.insert(unprobed, outcomes.target(step)).second;
}

LabelId ArcMerger::variantOf(LabelId label) {
  LabelId &result = reduced(label).asVariant;
  if (result)
    return result;
  FactList variant(labels[label]);
  variant.push_back({FactKind::Variant});
  return result = labels.intern(variant);
}

void ArcMerger::mergeOnly(const Steps &outcomes, Steps &arcs) {
  seenOutcomes.clear();
  for (size_t step = 0; step < outcomes.size(); ++step)
    if (LabelId label = outcomes.label(step); isWanted(label))
      arcs.add(repeatsOutcome(outcomes, step) ? variantOf(label) : label, outcomes.target(step));
}

void ArcMerger::merge(const Steps &outcomes, Steps &arcs) {
  size_t earlierArcs = arcCount;
  seenOutcomes.clear();
  for (size_t step = 0; step < outcomes.size(); ++step) {
    LabelId label = outcomes.label(step);
    Config target = outcomes.target(step);
    if (!labels.isArc(label)) {
      if (isWanted(label) && isNewResponse(outcomes, step))
        arcs.add(label, target);
      continue;
    }
    bool mayBeVariant = keepsVariants && isNewResponse(outcomes, step);
    auto [arc, isNew] = seenArcs.insert(shape(label), target);
    arcCount += isNew;
    if (arc >= earlierArcs && !repeatsOutcome(outcomes, step))
      arcs.add(label, target);
    else if (mayBeVariant)
      arcs.add(variantOf(label), target);
  }
}

} // namespace ambit
