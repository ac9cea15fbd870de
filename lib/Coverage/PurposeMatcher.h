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
  PurposeMatcher(const Model &model, const std::optional<Purpose> &purpose);

  /// The start is no step, but may stand for one that enters a state.
  Progress start(Facts facts) const;
  /// A step matches the name of any of its inputs, outputs and conditions, and of any state that it
  /// enters.
  Progress advance(Progress progress, Facts step) const;
  bool accepts(Progress progress) const;
  /// Whether no way of going on can be accepted.
  bool isHopeless(Progress progress) const;

private:
  Progress skipStars(Progress progress) const;
  bool entersState(size_t position, Facts step) const;

  const Model &model;
  const Purpose *purpose;
  /// Those that each item of the pattern names.
  std::vector<std::vector<StateId>> states;
};

} // namespace ambit
