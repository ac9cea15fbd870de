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

/// Makes runs of steps that the model does not ignore. Where transitions have a `@probability`,
/// that decides. Otherwise it heads for those that have not yet fired, and then draws stimuli at
/// random.
class RandomWalker {
public:
  RandomWalker(const Model &model, SystemOptions options, uint64_t seed, const Budget &budget);
  ~RandomWalker();

  TransitionSystem &system();
  Simulation walk(uint64_t steps);
  /// The same, but unlike each earlier result of this method, for as long as it finds such a run.
  /// That makes rare runs likelier, so it is not done where a `@probability` decides.
  Simulation walkAnew(uint64_t steps);

private:
  struct Guide;

  std::unique_ptr<Guide> guide;
};

/// Feeds the model from `sources` for `ticks` ticks, with random arguments and sensors. The inputs
/// of one tick are one step if the model takes them together, and otherwise one each. In a tick
/// without inputs, time passes to the next deadline, if there is one.
Simulation feedAtRandom(TransitionSystem &system, llvm::ArrayRef<EventSource> sources,
                        uint64_t ticks, Random &random, const Budget &budget);

} // namespace ambit
