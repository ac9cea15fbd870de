// The behaviour of a model, whatever its notation: configurations and the steps between them.
#pragma once

#include "Semantics/Projector.h"
#include "Semantics/Properties/PropertyWatch.h"
#include "Semantics/Timing.h"
#include "Support/Work.h"

#include <memory>
#include <set>

namespace ambit {

class Budget;
class Machine;
class Trace;
class WorldStore;

/// What the environment can do in a configuration, with the choice of values left to the caller.
struct Invitation : Stimuli {
  explicit Invitation(unsigned words) : steps(words) {}

  void clear() {
    Stimuli::clear();
    steps.clear();
  }

  /// Those whose stimuli the model dictates, values included.
  Steps steps;
};

/// Which optional facts steps report. Steps that differ in them are kept, as variants.
struct Probes {
  bool exits = false;
  /// Guard facts; steps in which every guard is false are then kept, as ignored ones.
  bool guards = false;
  bool clauses = false;
  bool boundaries = false;
  bool hiding = false;
  bool statements = false;
  bool branches = false;
  bool values = false;
  /// Try every input in every configuration, and keep the ignored ones.
  bool ignoredInputs = false;
  /// Keep steps apart that differ only to a property, and try the stimuli that matter only to one.
  bool properties = false;

  /// Whether steps report Chose facts.
  bool choices() const { return guards || boundaries || statements; }
  /// Whether a step shows which guards it has tried.
  bool seeGuards() const { return choices() || clauses || branches || values; }
  bool any() const { return *this != Probes(); }
  bool operator==(const Probes &) const = default;
};

/// The names by which a statechart's queues are bounded.
constexpr const char *DeferredQueue = "deferred", *SentQueue = "sent";

/// A fault that no edit of a statechart can state: an input does the wrong thing to a timer that
/// runs both before and after it.
struct RestartFault {
  TransitionId timer;
  EventId input;
  bool restartsKept = false;
  bool keepsRestarted = false;
  /// If they are given: only in a step that fires this transition, and that gives no output or
  /// some.
  TransitionId cause;
  std::optional<bool> isSilent;
};

struct SystemOptions {
  Probes probes;
  std::optional<RestartFault> restartFault;
  std::optional<PropertyWatch> watch;
  /// The capacity of each queue, by name; the empty name stands for all others.
  std::map<std::string, unsigned> queueBounds;
  /// If not 0, partial waits are tried in multiples of this many milliseconds.
  int64_t timeStep = 0;
  /// Lets any running timer expire at any time. That admits all real behaviour and more, so it
  /// serves to prove that something cannot happen.
  bool ignoreTime = false;
  /// Searches end no wait inside a window, since a test cannot know if the timer has then expired.
  bool avoidsOpenWindows = false;
  /// Makes room for a window on every timer, as a Slack needs.
  bool allowsSlack = false;
  /// As an implementation does, which gets whatever the tester of some other model sends.
  bool ignoresAssumptions = false;
  /// Any reference is taken for an opaque argument, since it is known to be of the right type.
  bool trustsReferences = false;
  /// Without this, a statechart runs each step in full. The successors are the same.
  bool cachesSteps = true;
  /// Watched where a single configuration can take long.
  const Budget *budget = nullptr;

  // Only for systems of modules.
  /// How many instances of one module a step may leave.
  std::optional<unsigned> instanceBound;
  /// Gives delays their meaning in discrete time. Within a border they always have it.
  bool isTimed = false;
  bool mergesDeadVariables = false;
  /// The system only answers stimuli that come from elsewhere, so it needs no tester and no bounds.
  bool onlyResponds = false;
  /// Queue bounds also cut off the outcomes of `step`, and not only those of `successors`.
  bool boundsEveryStep = false;
  /// Systems that share one can read each other's configurations.
  std::shared_ptr<WorldStore> store;
};

std::shared_ptr<WorldStore> makeWorldStore();

/// How much later or earlier than the model says the timers that a step starts may expire.
struct Slack {
  int64_t tolerance = 0;
  /// The step itself may come up to so much later.
  int64_t lateness = 0;
};

/// A reason why `successors` has not listed every step.
enum class Gap {
  WideValues,
  HardConstraint,
  TooManyOutcomes,
  TimeOrders,
  LargeTester,
  LongCondition
};

/// Says what was left out, and what the user can do about it.
std::string_view explain(Gap gap);

/// What is known of every stimulus without running any. Each includes those before it.
enum class Determinism {
  Unknown,
  /// It has one outcome, which is one step and depends on no sensor.
  OneOutcome,
  /// It also has no values, and fires at most one transition, which leaves the active state.
  OneTransition,
};

/// Each method that takes Steps appends to them. An object serves one thread.
class TransitionSystem {
public:
  virtual ~TransitionSystem() = default;

  const Model &model() const { return source; }
  const SystemOptions &options() const { return settings; }
  unsigned words() const { return configWords; }
  const LabelTable &labels() const { return table; }
  const std::set<Gap> &gaps() const { return foundGaps; }

  const Inspector &inspector() const { return *views.inspector; }
  const Projector &projector() const { return *views.projector; }
  const ModuleInspector &modules() const { return views.modules ? *views.modules : noModules; }
  Timing &timing() const { return views.timing ? *views.timing : noTimers; }
  /// Whether `wide` is `narrow`, or differs from it only in having wider windows.
  bool includes(Config wide, Config narrow) const {
    return areSame(wide, narrow, words()) || timing().widens(wide, narrow);
  }

  /// The steps that start the model. Sensors have their initial values.
  virtual void start(Steps &steps) = 0;

  /// The arcs that leave `config`, in a fixed order, and the steps that end in a fault. A step of
  /// this model must lead to `config`, so that no eventless transition or timer is due there.
  virtual void successors(Config config, Steps &steps) = 0;

  /// Every outcome of one stimulus, which may be to ignore it. Sensors that it does not set have
  /// their initial values. An LTS takes an output transition on an empty stimulus. With a `trace`,
  /// the arguments and sensors come from it, and it records how the outcome depends on them.
  virtual void step(Config config, Facts stimulus, Steps &steps, Trace *trace = nullptr) = 0;

  // `step` lets a window expire only at a deadline or at the end of a wait, which a search can
  // place where it likes. A judge must allow any instant.

  /// The outcomes of `step`, or of `start` if `config` is null, and any others. The timers that a
  /// window starts get windows of their own, which forget that they started together.
  virtual void allowedSteps(Config config, Facts stimulus, Steps &steps, Trace *trace, Slack) {
    config ? step(config, stimulus, steps, trace) : start(steps);
  }

  /// Fills in an empty invitation, which stands in for `successors` where values are too many.
  virtual void invite(Config config, Invitation &invitation) {
    successors(config, invitation.steps);
  }

  struct Evaluation {
    bool holds = false;
    std::optional<Fault> fault;
  };
  /// Evaluates a Boolean expression over state variables and active states.
  virtual Evaluation evaluate(ExprId condition, Config config) = 0;

  /// Shows `visit` a machine that is ready to run code on the configuration; in a system, on each
  /// instance in turn. With a `trace`, what its last step has stored is still symbolic.
  virtual void inspect(Config, llvm::function_ref<void(Machine &, BodyId)> /*visit*/,
                       Trace * = nullptr) {}

  /// What running code and solving have cost so far.
  virtual Work work() const { return 0; }
  /// Once its work is past this, `successors` may leave steps out without noting a gap.
  Work workLimit = EndlessWork;
  bool isOverworked() const { return workLimit != EndlessWork && work() > workLimit; }
  /// Roughly how many ordinary configurations could be explored in the time of one of these.
  unsigned effort() const { return effortOfConfig; }
  bool takesInputSets() const { return ambit::takesInputSets(source); }
  /// Whether outputs are steps of their own, so that the reply to an input spans several steps.
  bool hasOutputSteps() const { return outputsAreSteps; }
  virtual Determinism determinism() const { return Determinism::Unknown; }

  /// Whether another system with this model and these options, a twin, has the same configurations
  /// and lists the same successors, whatever it has done before and on whichever thread.
  virtual bool hasTwins() const { return false; }
  /// The label of this system that says what one of a twin does.
  LabelId adopt(const TransitionSystem &twin, LabelId label) {
    return table.adopt(twin.table, label);
  }
  /// For a gap that a twin or a client has found.
  void noteGap(Gap gap) { foundGaps.insert(gap); }

protected:
  TransitionSystem(const Model &model, SystemOptions options)
      : source(model), settings(std::move(options)) {}

  struct Views {
    const Inspector *inspector = nullptr;
    const Projector *projector = nullptr;
    /// These may stay null.
    Timing *timing = nullptr;
    const ModuleInspector *modules = nullptr;
  } views;
  unsigned configWords = 1;
  unsigned effortOfConfig = 1;
  bool outputsAreSteps = false;
  LabelTable table;
  std::set<Gap> foundGaps;

private:
  const Model &source;
  SystemOptions settings;
  mutable Timing noTimers;
  ModuleInspector noModules;
};

/// `model` must outlive the result.
std::unique_ptr<TransitionSystem> makeSystem(const Model &model, SystemOptions options = {});

} // namespace ambit
