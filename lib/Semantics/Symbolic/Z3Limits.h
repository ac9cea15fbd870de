// Keeps Z3 within the limits of a search.
#pragma once

#include <z3++.h>

#include <condition_variable>
#include <functional>
#include <thread>

namespace ambit {

/// Z3 knows nothing of the budget, and can overrun its own limit. For as long as the result lives,
/// a thread interrupts it once `isOverdue`. An interrupted context is of no further use.
inline std::jthread watchOver(z3::context &context, std::function<bool()> isOverdue) {
  return std::jthread([&context, isOverdue = std::move(isOverdue)](const std::stop_token &isDone) {
    constexpr std::chrono::milliseconds Interval{10};
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    while (!alarm.wait_for(lock, isDone, Interval, [&] { return isDone.stop_requested(); }))
      if (isOverdue())
        context.interrupt();
  });
}

/// What the solver's context has used, in Z3's own measure. Unlike time, that is the same on every
/// machine.
inline uint64_t resourcesOf(const z3::solver &solver) {
  z3::stats statistics = solver.statistics();
  for (unsigned at = 0; at < statistics.size(); ++at)
    if (statistics.key(at) == "rlimit count")
      return statistics.is_uint(at) ? statistics.uint_value(at) : statistics.double_value(at);
  return 0;
}

} // namespace ambit
