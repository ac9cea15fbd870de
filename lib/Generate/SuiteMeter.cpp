#include "Generate/SuiteMeter.h"

#include "Suite/Suite.h"
#include "Support/Watchdog.h"

namespace ambit {

bool SuiteMeter::isSmall(uint64_t steps) { return steps <= PartialResultSize; }

StopReason SuiteMeter::refusal(uint64_t steps) const {
  constexpr uint64_t StepsPerArc = 8;
  if (steps <= 5 * PartialResultSize)
    return StopReason::None;
  if (steps > budget.limits().memoryBytes / sizeof(TestStep))
    return StopReason::Memory;
  return steps > StepsPerArc * arcs ? budget.check() : StopReason::None;
}

} // namespace ambit
