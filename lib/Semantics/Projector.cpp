#include "Semantics/Projector.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

bool StateProjector::isAmong(StateId state, llvm::ArrayRef<StateId> components) const {
  return llvm::any_of(components, [&](StateId component) {
    return state == component || isInside(model, state, component);
  });
}

std::string StateProjector::project(Config config, llvm::ArrayRef<StateId> components) const {
  std::vector<std::string> kept;
  for (auto [state, name] : llvm::zip(inspector.activeStates(config), inspector.stateNames(config)))
    if (isAmong(state, components))
      kept.push_back(name);
  return llvm::join(kept, ", ");
}

FactList StateProjector::project(Facts step, llvm::ArrayRef<StateId> components) const {
  FactList kept;
  for (const Fact &fired : factsOf(step, FactKind::Fired))
    if (isAmong(model[fired.transition()].source, components))
      kept.push_back(fired);
  return kept;
}

} // namespace ambit
