#include "Support/Budget.h"

#include "Support/Watchdog.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr double MemoryCheckSeconds = 0.005;
constexpr std::chrono::milliseconds GraceTime{50};

} // namespace

Budget::Budget(Limits limits) : allowed(limits) {}

double Budget::secondsUsed() const {
  return std::chrono::duration<double>(Clock::now() - start).count() / allowed.slowdown;
}

double Budget::secondsLeft() const { return std::max(0.0, allowed.seconds - secondsUsed()); }

StopReason Budget::check() const {
  if (wasInterrupted())
    return StopReason::Interrupt;
  double now = secondsUsed();
  if (now >= allowed.seconds)
    return StopReason::Time;
  // Work that has stopped frees memory, and must not take that for leave to go on.
  if (now >= nextMemoryCheck && !outOfMemory) {
    nextMemoryCheck = now + MemoryCheckSeconds / allowed.slowdown;
    if (residentBytes() > allowed.memoryBytes)
      outOfMemory = true;
  }
  return outOfMemory ? StopReason::Memory : StopReason::None;
}

std::string Budget::explain(StopReason reason) const {
  switch (reason) {
  case StopReason::None: break;
  case StopReason::Configurations:
    return fmt::format("the search stopped at {} configurations; raise --max-configurations",
                       allowed.configurations);
  case StopReason::Time:
    return fmt::format("the search stopped after {} s; raise {}", allowed.seconds,
                       allowed.timeOption);
  case StopReason::Memory:
    return fmt::format("the search stopped at {} MB of memory; raise --max-memory",
                       allowed.memoryBytes >> 20);
  case StopReason::Interrupt: return "the search was interrupted";
  }
  return {};
}

bool GracePeriod::isOver() {
  if (!budget || !budget->exhausted())
    return false;
  auto now = std::chrono::steady_clock::now();
  if (!end)
    end = now + GraceTime;
  return now > *end;
}

} // namespace ambit
