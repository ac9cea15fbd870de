// The limits that make every search end.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace ambit {

struct Limits {
  uint64_t configurations = 20'000'000;
  double seconds = 60;
  uint64_t memoryBytes = uint64_t{4} << 30;
  unsigned threads = 1;
  /// The option that sets `seconds`.
  const char *timeOption = "--time-limit";
};

enum class StopReason { None, Configurations, Time, Memory, Interrupt };

/// Watches the clock, the process's memory and Ctrl-C. Threads may share one.
class Budget {
public:
  explicit Budget(Limits limits = {});

  const Limits &limits() const { return allowed; }
  double secondsLeft() const;

  /// Why work must stop now, if it must. Cheap enough to ask every few microseconds.
  StopReason check() const;
  bool exhausted() const { return check() != StopReason::None; }

  /// Says which limit was reached, and names the flag that raises it.
  std::string explain(StopReason reason) const;

private:
  using Clock = std::chrono::steady_clock;

  double secondsUsed() const;

  Limits allowed;
  Clock::time_point start = Clock::now();
  mutable std::atomic<double> nextMemoryCheck = 0;
  mutable std::atomic<bool> outOfMemory = false;
};

} // namespace ambit
