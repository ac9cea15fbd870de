// Turns the outcomes of one input, over all values of its arguments and sensors, into arcs.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Steps with the same shape and target but other values are one arc, and the first represents it.
/// Outcomes of the very same values are the implementation's choices, and stay apart.
class ArcMerger {
public:
  ArcMerger(LabelTable &labels, const Probes &probes) : labels(labels), probes(probes) {}

  /// Starts on another input or another configuration.
  void reset();
  /// Adds to `arcs` what is new among the `outcomes` of one choice of values.
  void merge(const Steps &outcomes, Steps &arcs);
  /// The same, for an input that has no values to choose.
  void mergeOnly(const Steps &outcomes, Steps &arcs);

private:
  bool isWanted(LabelId label) const;
  /// Whether only probes tell this outcome from an earlier one.
  bool repeatsOutcome(const Steps &outcomes, size_t step);
  LabelId variantOf(LabelId label);

  LabelTable &labels;
  const Probes &probes;
  /// Hashes of 128 bits stand for their keys.
  using Digest = std::pair<uint64_t, uint64_t>;
  std::map<Digest, unsigned> firstCaseOfArc;
  std::set<Digest> seenResponses, seenOutcomes;
  unsigned caseNumber = 0;
};

} // namespace ambit
