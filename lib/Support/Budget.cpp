#include "Support/Budget.h"

#include <fmt/core.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>

#include <fstream>

namespace ambit {
namespace {

// A signal handler has no other way to reach the program.
std::atomic<bool> interrupted = false;

constexpr double MemoryCheckSeconds = 0.005;

/// Resident memory. Reserved but untouched pages cost nothing, so the heap's size would mislead.
uint64_t residentBytes() {
  uint64_t total = 0;
  uint64_t resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * llvm::sys::Process::getPageSizeEstimate();
}

} // namespace

Budget::Budget(Limits limits) : allowed(limits) {}

double Budget::secondsUsed() const {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double Budget::secondsLeft() const { return std::max(0.0, allowed.seconds - secondsUsed()); }

StopReason Budget::check() const {
  if (interrupted)
    return StopReason::Interrupt;
  double now = secondsUsed();
  if (now >= allowed.seconds)
    return StopReason::Time;
  if (now >= nextMemoryCheck) {
    nextMemoryCheck = now + MemoryCheckSeconds;
    outOfMemory = residentBytes() > allowed.memoryBytes;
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
    return fmt::format("the search stopped after {} s; raise --time-limit", allowed.seconds);
  case StopReason::Memory:
    return fmt::format("the search stopped at {} MB of memory; raise --max-memory",
                       allowed.memoryBytes >> 20);
  case StopReason::Interrupt: return "the search was interrupted";
  }
  return {};
}

void stopOnInterrupt() {
  llvm::sys::SetInterruptFunction([] { interrupted = true; });
}

} // namespace ambit
