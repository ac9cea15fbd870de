// Runs every step of a statechart at once, on formulas. It follows ChartRunner, method by method.
#pragma once

#include "Proof/Encode/OpaqueEncoder.h"
#include "Proof/Encode/PropertyEncoder.h"
#include "Proof/Encode/StateEncoder.h"
#include "Proof/Encode/SymbolicQueue.h"
#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {

class ChartEncoder : protected SymbolicHost {
public:
  virtual ~ChartEncoder() = default;

  /// Fills in the relation. False if the store is exhausted.
  bool encode(llvm::ArrayRef<ExprId> conditions);

protected:
  /// How often a step may go round one loop of transitions.
  static constexpr unsigned MaxEncodedRounds = 12;

  ChartEncoder(const ChartRunner &runner, const Probes &probes, StepRelation &relation,
               FormulaSolver &solver);

  /// Handles events, or the expiry of a transition's timer, and all that they cause at once.
  virtual void react(llvm::ArrayRef<SymbolicSignal> signals, TransitionId expired) = 0;
  virtual void reactToStart() = 0;
  virtual void raise(EventId event, const SymbolicValue &arguments) = 0;

  /// Makes these the events that are being handled.
  void setPresent(llvm::ArrayRef<SymbolicSignal> signals);
  void addPresent(const SymbolicSignal &signal);
  FormulaId hasOccurred(EventId event) override { return store[presence[event].occurs]; }

  /// Whether the trigger and guard hold. Binds the trigger's arguments.
  FormulaId isEnabled(TransitionId id, bool probing = false);
  /// Records how the guard of a triggered transition comes out.
  void probeGuard(TransitionId id);
  FormulaId anyOf(llvm::ArrayRef<Firing> firings);
  void fire(llvm::ArrayRef<Firing> firings);
  /// Keeps an event that fired nothing, if an active state defers it.
  void deferIfAsked(const SymbolicSignal &signal);
  FormulaId isRunning() { return formulas.negation(states.hasEnded()); }

  const Model &model;
  const ChartPlan &plan;
  const Probes probes;
  StepRelation &relation;
  Formulas &formulas;
  SymbolicStore store;
  CodeEncoder code;
  StateEncoder states;

private:
  struct Presence {
    CellId occurs, arguments;
    SymbolicValue noArguments;
  };

  CellId activityOf(StateId state) const override { return states.activityOf(state); }
  void perform(const Stmt &stmt, const SymbolicValue &arguments, FormulaId delay) override;
  FormulaId isTriggered(TransitionId id);
  FormulaId guardHolds(TransitionId id, bool probing);
  void probeInputs(TransitionId firing);

  void describeConfiguration(llvm::ArrayRef<ExprId> conditions);
  void describeStimulus();
  void describeAssumptions(llvm::ArrayRef<SymbolicSignal> inputs);
  void start();
  void passTime();
  /// Handles deferred events, and deadlines that are due, until there are none.
  void comeToRest();
  void expireInOrder();
  void recallDeferred();
  /// They exclude each other.
  void reactToOneOf(llvm::ArrayRef<SymbolicSignal> signals, bool isRecalled);

  PropertyEncoder properties;
  SymbolicQueue deferred, sent;
  std::optional<OpaqueEncoder> opaque;
  IdVector<EventId, Presence> presence;
  /// Since the deferred events were last offered.
  CellId hasFired;
  /// The deferred event that is being offered again, and whether it is to stay in the queue.
  EventId recalled;
  CellId recalledPosition, keepsRecalled;
};

std::unique_ptr<ChartEncoder> makeRunToCompletionEncoder(const ChartRunner &, const Probes &,
                                                         StepRelation &, FormulaSolver &);
std::unique_ptr<ChartEncoder> makeSynchronousEncoder(const ChartRunner &, const Probes &,
                                                     StepRelation &, FormulaSolver &);

} // namespace ambit
