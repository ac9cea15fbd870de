// Which states and transitions some runs cover, whatever criteria they were made for.
#pragma once

#include "Search/Score.h"

namespace ambit {

class ElementScores {
public:
  /// The parts of `elements` are all-states, all-transitions and, if it applies, all-properties.
  ElementScores(Objective &elements, llvm::ArrayRef<Run> runs)
      : elements(elements), scores(scoreAll(elements, runs)) {}

  /// Absent for what no test is asked to cover.
  std::optional<Status> of(StateId id) const { return of({FactKind::Entered, id.index}); }
  std::optional<Status> of(TransitionId id) const { return of({FactKind::Fired, id.index}); }
  /// The best among the ways to exercise it.
  Status of(PropertyId id) const;
  Status of(const Invariant &invariant) const;
  uint64_t stateCount() const { return scores.front().tally.requirements; }

private:
  std::optional<Status> of(Fact fact) const {
    size_t part = fact.kind == FactKind::Fired;
    llvm::SmallVector<uint32_t, 1> met;
    elements.parts()[part].requirements->asMonitor()->observe(0, {.facts = fact}, met);
    return met.empty() ? std::nullopt : std::optional(scores[part].status(met.front()));
  }

  Objective &elements;
  std::vector<Score> scores;
};

} // namespace ambit
