// What is impossible in every configuration. These proofs hold however far a search has got.
#pragma once

#include "Semantics/Sign.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class GuardAnalysis {
public:
  /// A guard that would take more than `workPerGuard` is taken to allow anything.
  GuardAnalysis(const Model &model, const Budget *budget, Work workPerGuard = EndlessWork);
  ~GuardAnalysis();

  Work work() const;
  /// Whether more work for each guard might prove more.
  bool isCutShort() const;

  /// False if no step can show it.
  bool mayShow(const Sign &sign) const;

private:
  class OpenWorld;

  /// False if no chain of transitions with satisfiable guards leads to the state.
  bool mayBeEntered(StateId state) const { return reachable[state]; }
  bool mayFire(TransitionId id) const {
    return reachable[model[id].source] && mayReport(id, [](const Fact &fact) {
             return fact.kind == FactKind::Guard && (fact.value & 1) != 0;
           });
  }
  /// False if no values at all make the transition's guard report such a Guard or Boundary fact.
  bool mayReport(TransitionId id, llvm::function_ref<bool(const Fact &)> wanted) const;
  void findReachableStates();

  const Model &model;
  std::unique_ptr<OpenWorld> world;
  /// Of the guards that have been asked about. Absent where one was too hard.
  mutable std::map<TransitionId, std::optional<std::set<Fact>>> possible;
  IdVector<StateId, uint8_t> reachable;
};

} // namespace ambit
