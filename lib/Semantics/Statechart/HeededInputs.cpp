#include "Semantics/Statechart/HeededInputs.h"

#include "IR/Calls.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

IdVector<StateId, std::vector<EventId>> heededInputsOf(const Model &model) {
  IdVector<StateId, std::vector<EventId>> heeded(model.states.size());
  bool asks = llvm::any_of(model.exprs, [](auto &expr) { return expr.kind == ExprKind::NotYet; });
  auto addAskedAbout = [&](const auto &code, StateId state) {
    // In a run to completion, states that are entered during the step may ask too.
    StateId scope = model.notation == Notation::Synchronous ? state : RootState;
    if (asks)
      walkThroughCalls(model, code, [&](const Expr &expr) {
        if (expr.kind == ExprKind::NotYet)
          heeded[scope].push_back(expr.event());
      });
  };
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    llvm::append_range(heeded[id], state.deferred);
    addAskedAbout(state.exit, state.kind == StateKind::Final ? RootState : id);
    // A state may be entered from anywhere.
    addAskedAbout(state.entry, RootState);
    addAskedAbout(state.initialAction, RootState);
  }
  for (const Transition &transition : model.transitions) {
    for (const EventPatterns &patterns : transition.trigger)
      for (const EventPattern &pattern : patterns)
        heeded[transition.source].push_back(pattern.event);
    addAskedAbout(transition.guard, transition.source);
    addAskedAbout(transition.action, transition.source);
    addAskedAbout(transition.delay, RootState);
    addAskedAbout(transition.latest, RootState);
  }
  for (std::vector<EventId> &events : heeded)
    std::erase_if(events, [&](EventId event) { return model[event].kind != EventKind::Input; });
  return heeded;
}

} // namespace ambit
