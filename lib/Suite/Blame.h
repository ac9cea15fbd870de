// Which place in the model a failure cites: the one that is responsible for what differs.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// A step may fire transitions in several regions, and one after another. Each is responsible for
/// its action, and for the states that it leaves and enters.
class Blame {
public:
  explicit Blame(const TransitionSystem &system) : system(system), model(system.model()) {}

  /// The first transition that fires, or else the first active state. `target` may be null.
  Location forStep(Facts step, Config target) const;
  /// One for each output of the step. Nowhere if it is not known.
  std::vector<Location> forOutputs(Facts step);
  /// One for each of the target's stateNames(). Nowhere if the step did not enter it.
  std::vector<Location> forStates(Facts step, Config target) const;

private:
  Location forOutput(Facts before, EventId output, Facts after);
  /// The state's own place if no transition led to it.
  Location forEntry(Facts before, StateId state) const;
  bool mayEmit(const Block &block, EventId output);
  bool mayEmitOnExit(const Transition &transition, EventId output);
  bool areNested(StateId a, StateId b) const;

  const TransitionSystem &system;
  const Model &model;
  std::map<std::pair<const Block *, EventId>, bool> emitters;
};

} // namespace ambit
