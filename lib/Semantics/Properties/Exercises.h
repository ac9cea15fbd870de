// Where a run puts a property or an invariant to the test. Its tags count as covered there.
#pragma once

#include "Semantics/Properties/PropertyTracker.h"
#include "Semantics/Run.h"

namespace ambit {

struct Exercise {
  /// One of these two.
  PropertyId property;
  InvariantId invariant;
  size_t step;

  llvm::ArrayRef<std::string> requirements(const Model &model) const {
    return property ? model[property].requirements : model[invariant].requirements;
  }
};

/// The Fired and Entered facts of the steps that may change what an invariant reads. If there are
/// none, the start exercises it.
FactList factsBearingOn(const Model &model, const Invariant &invariant);

class ExerciseFinder {
public:
  explicit ExerciseFinder(const Model &model);

  /// For each property, the first step that settles one of its triggers, and for each invariant
  /// the first that bears on it. In the order of the steps.
  std::vector<Exercise> find(const Run &run);

private:
  const Model &model;
  PropertyTracker tracker;
  std::map<Fact, std::vector<InvariantId>> invariantsOf;
  std::vector<InvariantId> constantInvariants;
};

} // namespace ambit
