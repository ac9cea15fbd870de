// What a tester may do to an implementation.
#pragma once

#include "IR/Model.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

/// All that a tester does before it waits for a reply.
struct Stimulus {
  /// Input, InputArgument, Wait and Sensor facts. Sensors that are not set have initial values.
  /// Picked facts say which of the responses is to come first.
  llvm::SmallVector<Fact, 6> facts;
  /// Starts the implementation afresh, and has none but Picked facts.
  bool isReset = false;
  /// The conditions that are made to hold. Any other may hold too.
  llvm::SmallVector<EventId, 1> conditions;
  /// How many of the first `conditions` take effect before the facts do.
  size_t established = 0;
  /// For a log: sensors that are not set may have any values, and timers need not be punctual.
  bool hidesSensors = false;
  Slack slack;

  static Stimulus of(Facts facts) { return {.facts{facts.begin(), facts.end()}}; }
  static Stimulus reset() { return {.isReset = true}; }
};

/// Whether one stimulus may have several inputs.
bool allowsSimultaneousInputs(const Model &model);

/// Whether it may have the same one twice, for instances that share a name.
bool allowsRepeatedInputs(const Model &model);

/// Whether a test's preconditions and outputs may be steps of their own. Otherwise a precondition
/// only puts sensors' values into words, and every output is part of a stimulus's step.
bool allowsPassiveSteps(const Model &model);

/// Whether the model's own modules supply all arguments, so that a tester has no values to choose.
bool dictatesValues(const Model &model);

/// Whether a stimulus names the transitions that are to fire, so that a tester notices a refusal.
bool showsRefusals(const Model &model);

} // namespace ambit
