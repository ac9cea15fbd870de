// The limits that make every search end.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace ambit {

struct Limits {
  uint64_t configurations = 20'000'000;
  double seconds = 60;
  uint64_t memoryBytes = uint64_t{4} << 30;
  unsigned threads = 1;
  /// The option that sets `seconds`.
  const char *timeOption = "--time-limit";
  /// So many seconds by the clock count as one. More `seconds` would also raise the shares of work.
  double slowdown = 1;
};

enum class StopReason { None, Configurations, Time, Memory, Interrupt };

/// Watches the clock, the process's memory and Ctrl-C. Threads may share one.
class Budget {
public:
  explicit Budget(Limits limits = {});

  const Limits &limits() const { return allowed; }
  double secondsLeft() const;
  /// Gives it all its time again.
  void restart() {
    start = Clock::now();
    nextMemoryCheck = 0;
  }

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

/// Ends a loop that goes on for long after the budget is exhausted. A short one still finishes, so
/// that what a search has found can be worked out after its limit.
class GracePeriod {
public:
  /// Without a budget it never ends.
  explicit GracePeriod(const Budget *budget) : budget(budget) {}

  void restart() { end.reset(); }
  bool isOver();
  /// Once it is over, says why.
  std::string explain() const { return budget->explain(budget->check()); }

private:
  const Budget *budget;
  std::optional<std::chrono::steady_clock::time_point> end;
};

} // namespace ambit
