#include "IR/Regions.h"

namespace ambit {

StateId OrthogonalStates::add(StateId state) {
  StateId meeting = state;
  while (meeting && !firstWithin.contains(meeting.index))
    meeting = model[meeting].parent;
  // The members are orthogonal to each other, so the nearest speaks for them all.
  if (meeting && !areOrthogonal(model, firstWithin[meeting.index], state))
    return firstWithin[meeting.index];
  for (StateId above = state; above != meeting; above = model[above].parent)
    firstWithin[above.index] = state;
  return {};
}

} // namespace ambit
