// Leaves and enters states, with their actions, histories and timers.
#pragma once

#include "Semantics/Statechart/Clocks.h"

namespace ambit {

class StateChanger {
public:
  /// Is told of the entered, exited and done events.
  class Listener {
  public:
    virtual void raise(Signal signal) = 0;

  protected:
    ~Listener() = default;
  };

  StateChanger(Machine &machine, const ChartPlan &plan, const SystemOptions &options,
               Clocks &clocks, Listener &listener)
      : machine(machine), model(machine.model), plan(plan), options(options), clocks(clocks),
        listener(listener), ways(model.states.size()), leftAt(model.states.size()) {}

  void beginStep() { ++step; }
  void enterInitialStates();
  /// Fires conflict-free transitions together: all exits, then their actions, then all entries.
  void fire(llvm::ArrayRef<TransitionId> transitions);
  /// Also right while states are half changed.
  bool isActive(StateId state) const;

  void startTimer(TransitionId timed);

private:
  void remember(StateId state);
  void exitInside(StateId state);
  void exit(StateId state);

  void forgetWanted();
  void want(StateId target);
  void markWayTo(StateId target);
  void wantRemembered(StateId state, int64_t displacement, bool deep);
  StateId wantedChild(StateId state) const;
  void enterInside(StateId state);
  void enter(StateId state);
  /// Runs the state's entry block, and starts its timers.
  void activate(StateId state);
  void announceDone(StateId final);
  bool isDone(StateId state) const;
  void announce(EventId event);

  Machine &machine;
  const Model &model;
  const ChartPlan &plan;
  const SystemOptions &options;
  Clocks &clocks;
  Listener &listener;

  struct Way {
    uint64_t round = 0;
    StateId child;
  };
  /// The child that leads to a state which must be active once this round of entering is over.
  IdVector<StateId, Way> ways;
  uint64_t round = 0;
  /// History states whose default is being entered.
  std::vector<StateId> defaulted;
  /// Regions have no bits of their own, so the inactive ones of a half-changed parallel state hold
  /// the number of the step.
  IdVector<StateId, uint64_t> leftAt;
  uint64_t step = 1;
  std::vector<StateId> domains;
};

} // namespace ambit
