// Lets the instances within a border run, in every order that matters, until they rest.
#pragma once

#include "Semantics/Modules/Scheduler.h"

namespace ambit {

struct Rest {
  FactList facts;
  World world;
  std::optional<Fault> fault;
};

/// Each way to come to rest, with `wait` milliseconds passing on the way.
std::vector<Rest> runToRest(Scheduler &scheduler, const World &world, int64_t wait,
                            std::set<Gap> &gaps);

} // namespace ambit
