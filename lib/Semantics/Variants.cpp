#include "Semantics/Variants.h"

#include "Semantics/Bounds.h"

namespace ambit {

Variants::Variants(const TransitionSystem &original)
    : original(original), hasQueuedEvents(queuesEvents(original.model())) {}

bool Variants::keepsLayout(const ModelEdit &edit) const {
  switch (original.model().notation) {
  case Notation::Lts: return true;
  // Each timer has room of its own, and a queue's entries are as wide as what may be put there.
  case Notation::RunToCompletion:
  case Notation::Synchronous:
    return !edit.touchesStates && !edit.touchesTimedTransition && !hasQueuedEvents;
  // A timer is named by the number of its transition.
  case Notation::Modules:
    return !edit.touchesStates && !edit.touchesPoints && !edit.removesTransition;
  }
  return false;
}

Variants::Variant Variants::make(const Model &edited, const ModelEdit &edit) const {
  return build(edited, edit, keepsLayout(edit));
}

Variants::Variant Variants::build(const Model &edited, const ModelEdit &edit,
                                  bool sharesLayout) const {
  SystemOptions options = original.options();
  options.restartFault = edit.restartFault;
  options.ignoresAssumptions = true;
  // Within a border the tester's state is part of a configuration, so the two must have one tester.
  options.onlyResponds = !(sharesLayout && edited.harness && edited.harness->whole);
  if (!sharesLayout)
    options.store.reset();
  std::unique_ptr<TransitionSystem> system = makeSystem(edited, std::move(options));
  sharesLayout &= system->words() == original.words();
  return {std::move(system), sharesLayout};
}

} // namespace ambit
