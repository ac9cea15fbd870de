// A line on the terminal that says how far a long piece of work has got.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace ambit {

/// Appears after a second, if standard error is a terminal, and is wiped at the end. Of several,
/// the outermost counts.
class Progress {
public:
  /// Shown as "searching: 3 of 8 goals decided, 2 s" for the literals "searching" and "goals
  /// decided". A `total` of 0 is left out.
  Progress(const char *activity, const char *items, uint64_t total = 0);
  ~Progress();

  void set(uint64_t count) { done.store(count, std::memory_order_relaxed); }

private:
  std::atomic<uint64_t> done = 0;
  /// Work cannot be relied on to call in regularly, so a thread keeps the line fresh.
  std::jthread painter;
};

/// Makes room for a message. The line comes back below it.
void wipeProgress();

} // namespace ambit
