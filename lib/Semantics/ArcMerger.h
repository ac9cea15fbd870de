// Turns the outcomes of one input, over all values of its arguments and sensors, into arcs.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Steps with the same shape and target but other values are one arc, and the first represents it.
/// Outcomes of the very same values are the implementation's choices, and stay apart.
class ArcMerger {
public:
  ArcMerger(LabelTable &labels, const Probes &probes, unsigned words)
      : labels(labels), keepsIgnored(probes.ignoredInputs), keepsVariants(probes.any()),
        seenArcs(words), seenResponses(words), seenOutcomes(words) {}

  /// Starts on another input or another configuration.
  void reset() {
    seenArcs.clear();
    seenResponses.clear();
    arcCount = 0;
  }
  /// Adds to `arcs` what is new among the `outcomes` of one choice of values.
  void merge(const Steps &outcomes, Steps &arcs);
  /// The same, for an input that has no values to choose.
  void mergeOnly(const Steps &outcomes, Steps &arcs);

private:
  /// What is left of a label without some of its facts, worked out when it is first needed.
  struct Reduced {
    LabelId shape, withoutValues, withoutProbes, asVariant;
  };

  Reduced &reduced(LabelId label);
  LabelId shape(LabelId label);
  LabelId without(LabelId &result, LabelId label, bool (*isDropped)(const Fact &));
  bool isWanted(LabelId label) const;
  bool isNewResponse(const Steps &outcomes, size_t step);
  /// Whether only probes tell this outcome from an earlier one.
  bool repeatsOutcome(const Steps &outcomes, size_t step);
  LabelId variantOf(LabelId label);

  LabelTable &labels;
  bool keepsIgnored, keepsVariants;
  LabelTable reductions;
  IdVector<LabelId, Reduced> reducedLabels;
  StepSet seenArcs, seenResponses, seenOutcomes;
  size_t arcCount = 0;
};

} // namespace ambit
