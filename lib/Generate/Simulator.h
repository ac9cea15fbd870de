// Runs a model at random.
#pragma once

#include "Semantics/Run.h"
#include "Support/Budget.h"
#include "Support/Random.h"

namespace ambit {

/// When the environment produces an input, whether or not the model is ready for it.
struct EventSource {
  enum class Kind {
    Chance,      ///< In each tick, with probability `first`.
    Every,       ///< Every `first` ticks.
    Uniform,     ///< The rest give the ticks between occurrences: from `first` to `second`,
    Normal,      ///< with mean `first` and deviation `second`,
    Exponential, ///< or with mean `first`.
  };

  EventId input;
  Kind kind = Kind::Chance;
  double first = 0;
  double second = 0;
};

struct Simulation {
  Run run;
  /// The step that went wrong and ended the run, if one did.
  const Fault *fault = nullptr;
};

/// Takes up to `steps` arcs, each chosen by its transitions' `@probability` or else uniformly.
Simulation walkAtRandom(TransitionSystem &system, uint64_t steps, Random &random,
                        const Budget &budget);

/// Feeds the model from `sources` for `ticks` ticks, with random arguments and sensors. The inputs
/// of one tick are one step if the model takes them together, and otherwise one each. In a tick
/// without inputs, time passes to the next deadline, if there is one.
Simulation feedAtRandom(TransitionSystem &system, llvm::ArrayRef<EventSource> sources,
                        uint64_t ticks, Random &random, const Budget &budget);

} // namespace ambit
