// Which transitions and inputs may make an event happen, as far as the text of a model shows.
#pragma once

#include "IR/Model.h"

#include <map>

namespace ambit {

/// Those that an input triggers, or whose firing may emit or send any other event.
std::vector<TransitionId> transitionsBringing(const Model &model, EventId event);

/// The inputs that may lead to an output, at once or by starting timers, each with the fewest
/// milliseconds by which that is sure to have shown. Only constant delays count.
std::map<EventId, int64_t> inputsLeadingTo(const Model &model, EventId output);

} // namespace ambit
