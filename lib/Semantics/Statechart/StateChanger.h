// Leaves and enters states, with their actions, histories and timers.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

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
               Listener &listener)
      : machine(machine), model(machine.model), plan(plan), options(options), listener(listener) {}

  void beginStep();
  void enterInitialStates();
  /// Fires conflict-free transitions together: all exits, then their actions, then all entries.
  void fire(llvm::ArrayRef<TransitionId> transitions);
  /// Also right while states are half changed.
  bool isActive(StateId state) const;

  /// The transitions whose timers have been started in this step.
  std::vector<TransitionId> startedTimers;

private:
  void remember(StateId state);
  void exitInside(StateId state);
  void exit(StateId state);

  void want(StateId target);
  void wantRemembered(StateId state, int64_t displacement, bool deep);
  StateId wantedChild(StateId state) const;
  void enterInside(StateId state);
  void enter(StateId state);
  void announceDone(StateId final);
  bool isDone(StateId state) const;
  void announce(EventId event);

  Machine &machine;
  const Model &model;
  const ChartPlan &plan;
  const SystemOptions &options;
  Listener &listener;

  /// States that must be active once entering is over.
  std::vector<StateId> wanted;
  /// History states whose default is being entered.
  std::vector<StateId> defaulted;
  /// Regions have no bits of their own, so those of a half-changed parallel state are listed.
  std::vector<StateId> inactiveRegions;
  std::vector<StateId> domains;
};

} // namespace ambit
