// Matches a test purpose against a run, one step at a time.
#pragma once

#include "IR/Model.h"
#include "Semantics/Label.h"

namespace ambit {

inline constexpr size_t MaxPurposeLength = 62;

class PurposeMatcher {
public:
  /// The positions in the pattern that the steps so far can have reached, one bit each.
  using Progress = uint64_t;

  /// Without a purpose, every run is accepted.
  PurposeMatcher(const Model &model, const std::optional<Purpose> &purpose)
      : model(model), purpose(purpose ? &*purpose : nullptr) {}

  Progress start() const { return purpose ? skipStars(1) : 0; }
  /// A step matches the name of any of its inputs, outputs and conditions.
  Progress advance(Progress progress, Facts step) const;
  bool accepts(Progress progress) const;
  /// Whether no way of going on can be accepted.
  bool isHopeless(Progress progress) const;

private:
  Progress skipStars(Progress progress) const;

  const Model &model;
  const Purpose *purpose;
};

} // namespace ambit
