// A statechart that keeps track of one property in variables of its own. Whether the property can
// be violated is then a question about configurations, which every engine can answer.
#pragma once

#include "Semantics/Properties/Mentions.h"

namespace ambit {

/// One pending trigger is followed: the oldest for `expect`, and the newest for `never`. Where
/// guards tell triggers apart by their arguments, it is any one, by a nondeterministic choice.
struct PropertyWatch {
  /// The values of `breach`. From Unevaluable on, they count the EventRole of a guard that went
  /// wrong.
  enum Breach : int64_t { Intact, Violated, Unevaluable };

  PropertyId property;
  /// This and all later variables are the watch's. They lie in the first words of a configuration,
  /// and the other words are a configuration of the original model.
  VariableId pending;
  VariableId breach;
  /// The milliseconds that are left of `duration`, or 0. Absent if there is no bound.
  VariableId clock;
  /// After so long an `expect` is violated, and a `never` is over, whatever else happens then.
  int64_t duration = 0;
  /// Each argument of the trigger that other guards read, and the variable that they read instead.
  std::vector<std::pair<VariableId, VariableId>> copies;

  /// Conditions on a configuration.
  ExprId isPending, isIntact;
};

/// Adds the variables to `model`, which then only runs with the result among its options. `bound`
/// takes the place of the property's own.
PropertyWatch addWatch(Model &model, PropertyId property, std::optional<int64_t> bound);

} // namespace ambit
