#include "Emit/Traceability/ElementScores.h"

#include "Coverage/Criteria/Properties.h"
#include "Semantics/Properties/Exercises.h"

namespace ambit {
namespace {

Status bestStatusOf(const std::set<Status> &found) {
  for (Status status : {Status::Covered, Status::Missed, Status::Unknown})
    if (found.contains(status))
      return status;
  return Status::Infeasible;
}

} // namespace

Status ElementScores::of(PropertyId id) const {
  const Score &score = scores.back();
  const auto &monitor = static_cast<const PropertyMonitor &>(*score.part.requirements);
  std::set<Status> found;
  for (uint32_t index = 0; index < monitor.size(); ++index)
    if (monitor.propertyOf(index) == id && !monitor.isTemptation(index))
      found.insert(score.status(index));
  return bestStatusOf(found);
}

Status ElementScores::of(const Invariant &invariant) const {
  std::set<Status> found;
  for (const Fact &fact : factsBearingOn(elements.graph().model(), invariant))
    found.insert(of(fact).value_or(Status::Unknown));
  return found.empty() ? Status::Missed : bestStatusOf(found);
}

} // namespace ambit
