// Runs one step of a statechart: what both semantics share about guards, time and queued events.
#pragma once

#include "Semantics/Properties/PropertyRunner.h"
#include "Semantics/Statechart/ActiveTakers.h"
#include "Semantics/Statechart/StateChanger.h"

namespace ambit {

class ChartRunner : public Host, protected StateChanger::Listener {
public:
  virtual ~ChartRunner() = default;

  struct Circumstances {
    Trace *trace = nullptr;
    /// With one, the step is one of TransitionSystem::allowedSteps.
    std::optional<Slack> slack;
    /// If they are given, no other state can take the stimulus's only input.
    const StateOrders *takers = nullptr;
  };
  /// Leaves the outcome in `machine`, for one sequence of its choices. A null `config` starts the
  /// model. If the machine tracks a footprint, a step of this model must have led to `config`.
  void respond(Config config, Facts stimulus, const Circumstances &circumstances);

  /// Prepares `machine` to run code on a configuration.
  void load(Config config, Trace *trace = nullptr) {
    machine.beginStep({config, plan.configWords}, {}, trace);
    changer.beginStep();
  }

  bool hasFired() const { return firings != 0; }
  bool hasClocks() const {
    return !plan.timed.empty() || plan.sent.capacity() != 0 || options.watch;
  }
  /// Also that of a watched property.
  std::vector<Interval> runningClocks(Config config) const;
  /// Of the last step, unless it was a wait.
  StartedClocks startedClocks() const;
  TimerChanges timerChanges(Config target, Facts started) const;

  const SystemOptions &options;
  Machine machine;
  const ChartPlan plan;
  Clocks clocks;
  PropertyRunner properties;
  /// Whether the last sequence of choices turned out to describe no real step.
  bool discarded = false;

protected:
  ChartRunner(const Model &model, const SystemOptions &options);

  /// Handles events, or the expiry of a transition's timer, and all that they cause at once.
  virtual void react(llvm::ArrayRef<Signal> signals, TransitionId expired) = 0;
  /// Handles what entering the initial states has caused.
  virtual void reactToStart() = 0;
  virtual void forgetEvents() = 0;
  /// Where the arguments of `event` lie, if it is being handled.
  virtual const Signal *findSignal(EventId event) const = 0;

  /// Whether the trigger and guard hold. Binds the trigger's arguments.
  bool isEnabled(TransitionId id) { return isTriggered(id) && guardHolds(id, /*probing=*/false); }
  bool wouldBeEnabled(TransitionId id) { return isTriggered(id) && guardHolds(id, true); }
  bool isTriggered(TransitionId id);
  /// Records how the guard of a triggered transition comes out, if probes ask for that.
  void probeGuard(TransitionId id);
  void fire(llvm::ArrayRef<TransitionId> transitions);

  /// Keeps an event that fired nothing, if an active state defers it.
  void deferIfAsked(Signal signal);
  bool isRunning() const {
    return !machine.fault && !discarded && !plan.hasEnded(machine.memory());
  }
  /// Counts a round of a loop that must end, and fails if it cannot. `pending` are the events that
  /// are still to be handled.
  void watchProgress(llvm::ArrayRef<Signal> pending);

  bool isActive(StateId state, bool present) const override;
  bool hasOccurred(EventId event) const override { return findSignal(event) != nullptr; }

  const Model &model;
  ActiveTakers active;
  /// See Circumstances.
  const StateOrders *inputTakers = nullptr;

private:
  void start();
  void takeStimulus(Config config, Facts stimulus);
  /// Fails the step if the tester would not send this input.
  void checkAssumptions(Signal input);
  void perform(StmtId id, llvm::ArrayRef<int64_t> operands) override;
  std::vector<int64_t> heldOpaqueValues() const override { return plan.numbering->held(machine); }
  bool guardHolds(TransitionId id, bool probing);
  void probeInputs(llvm::ArrayRef<TransitionId> firing);
  bool hasRoom(const PackedQueue &queue, std::string_view name, Location location);

  /// At the end of a step from `source`.
  void commit(const RestartFault &fault, Config source);
  /// Handles deferred events and the deadlines within that time, its end included.
  void passTime(int64_t milliseconds);
  void expire(size_t clock);
  void recallDeferred();

  StateChanger changer;
  uint64_t firings = 0;
  uint64_t firingsAtLastRecall = 0;
  TransitionId lastFired;
  std::vector<Signal> inputs;
  /// The deferred event that is being offered again, and whether it is to stay in the queue.
  std::optional<Signal> recalled;
  bool keepRecalled = false;

  uint64_t rounds = 0;
  std::vector<Word> checkpoint;
  std::vector<Word> snapshot;
};

std::unique_ptr<ChartRunner> makeRunToCompletionRunner(const Model &, const SystemOptions &);
std::unique_ptr<ChartRunner> makeSynchronousRunner(const Model &, const SystemOptions &);

} // namespace ambit
