#include "Emit/Traceability/ElementScores.h"

#include "Coverage/Criteria/Properties.h"
#include "Semantics/Properties/Exercises.h"

namespace ambit {
namespace {

Tally tallyOfOne(Status status) {
  return {1, status == Status::Covered, status == Status::Infeasible, status == Status::Unknown};
}

Status bestStatusOf(const Tally &tally) {
  return tally.covered != 0                              ? Status::Covered
         : tally.missed() != 0                           ? Status::Missed
         : tally.unknown != 0 || tally.requirements == 0 ? Status::Unknown
                                                         : Status::Infeasible;
}

} // namespace

ElementScores::ElementScores(Objective &elements, llvm::ArrayRef<Run> runs)
    : model(elements.graph().model()), scores(scoreAll(elements, runs)),
      states(model.states.size()), transitions(model.transitions.size()) {
  const Monitor &ofStates = *elements.parts()[0].requirements->asMonitor();
  for (uint32_t index = 0; index < ofStates.size(); ++index) {
    std::vector<Aim> aims;
    ofStates.addAims(index, aims);
    states[aims.front().state] += tallyOfOne(scores[0].status(index));
  }
  const Monitor &ofTransitions = *elements.parts()[1].requirements->asMonitor();
  for (uint32_t index = 0; index < ofTransitions.size(); ++index)
    transitions[ofTransitions.focus(index)] += tallyOfOne(scores[1].status(index));
}

Status ElementScores::of(TransitionId id) const { return bestStatusOf(transitions[id]); }

Status ElementScores::of(PropertyId id) const {
  const Score &score = scores.back();
  const auto &monitor = static_cast<const PropertyMonitor &>(*score.part.requirements);
  Tally found;
  for (uint32_t index = 0; index < monitor.size(); ++index)
    if (monitor.propertyOf(index) == id && !monitor.isTemptation(index))
      found += tallyOfOne(score.status(index));
  return found.requirements == 0 ? Status::Infeasible : bestStatusOf(found);
}

Status ElementScores::of(const Invariant &invariant) const {
  Tally found;
  FactList facts = factsBearingOn(model, invariant);
  for (const Fact &fact : facts)
    found += fact.kind == FactKind::Fired ? transitions[fact.transition()] : states[fact.state()];
  return facts.empty() ? Status::Missed : bestStatusOf(found);
}

} // namespace ambit
