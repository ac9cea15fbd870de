// Leaves and enters states on formulas, as StateChanger does on values.
#pragma once

#include "IR/Printer.h"
#include "Proof/Encode/CodeEncoder.h"
#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

/// A transition, and whether it fires.
struct Firing {
  TransitionId transition;
  FormulaId occurs;
};

class StateEncoder {
public:
  /// `announce` is told of the entered, exited and done events.
  StateEncoder(SymbolicStore &store, CodeEncoder &code, const ChartPlan &plan,
               std::function<void(EventId)> announce);

  CellId activityOf(StateId state) const { return activity[state]; }
  FormulaId isActive(StateId state) { return store[activity[state]]; }
  FormulaId hasEnded();
  FormulaId isFinal();
  /// What holds of the states and timers between steps.
  FormulaId isLegal();
  /// Whether the two can be active at once.
  bool canCoincide(StateId a, StateId b) const;

  void enterInitialStates();
  /// Those that fire are free of conflicts: all exits, then their actions, then all entries.
  void fire(std::vector<Firing> firings);

  struct Timer {
    /// In milliseconds, or 0 if it is not running.
    CellId left;
    /// It has run out, and is still to be handled.
    CellId isDue;
    /// By how much it may expire sooner.
    CellId window;
  };
  std::map<TransitionId, Timer> timers;
  void stopTimer(TransitionId id) {
    store[timers[id].left] = store[timers[id].isDue] = store[timers[id].window] = Never;
  }
  /// Sets a timer, which is due if it must expire now, or if it may and the implementation chooses
  /// so.
  void setTimer(TransitionId id, FormulaId isRunning, FormulaId earliest, FormulaId latest);

private:
  struct History {
    CellId isSet;
    /// Whether each state was active, of those that are alternatives.
    std::map<StateId, CellId> states;
  };

  /// The last choice of each timer, which those that expire with it share.
  std::map<TransitionId, FormulaId> expiresEarly;

  void addHistory(StateId id, const Printer &printer);
  /// Runs `body` for each in turn, or side by side where they exclude each other.
  void forEachFiring(llvm::ArrayRef<Firing> firings, llvm::function_ref<void(TransitionId)> body);

  /// `source` is active.
  void exitInside(StateId state, StateId source);
  void exit(StateId state, StateId source);

  void want(StateId target, FormulaId condition);
  void markWayTo(StateId target, FormulaId condition);
  void wantRemembered(StateId history, StateId state, FormulaId condition);
  void enterInside(StateId state);
  void enter(StateId state);
  void activate(StateId state);
  void announceDone(StateId final);
  FormulaId isDone(StateId state);

  SymbolicStore &store;
  CodeEncoder &code;
  const Model &model;
  const ChartPlan &plan;
  Formulas &formulas;
  std::function<void(EventId)> announce;
  IdVector<StateId, CellId> activity;
  std::map<StateId, History> histories;

  /// Where one transition leads.
  struct Ways {
    /// Whether a state is the child to enter, and whether its own child to enter is known.
    IdVector<StateId, FormulaId> isWanted, hasWay;
    /// Whether the default of a history state is being entered.
    IdVector<StateId, FormulaId> isDefaulted;

    explicit Ways(size_t states)
        : isWanted(states, Never), hasWay(states, Never), isDefaulted(states, Never) {}
  };
  Ways ways;
  std::vector<StateId> defaulting;
};

} // namespace ambit
