// Holds the whole process to its limits, where the work cannot ask a Budget.
#pragma once

#include "Support/Budget.h"

namespace ambit {

/// Once a limit has stopped a search, about this many steps, arcs or requirements are still worked
/// out and written. That takes about a second at most, and a few tens of megabytes.
inline constexpr uint64_t PartialResultSize = 20'000;

/// Reserved but untouched pages cost nothing, so the heap's size would mislead.
uint64_t residentBytes();

/// Whether Ctrl-C or a request to terminate has come since startWatchdog().
bool wasInterrupted();

/// From now on the process ends, with `exitStatus` and without its temporary files, if it needs far
/// more memory than `limits` allow or than it can get, or if a Phase must be given up. A second
/// interrupt kills it.
void startWatchdog(const Limits &limits, int exitStatus);

/// While one exists, the process does work that is of no use until it is done. Of several, the
/// outermost counts.
class Phase {
public:
  enum class Kind {
    /// There is no result to lose, so an interrupt or the time limit ends it.
    Preparing,
    /// It delivers what a search has found, so only a fresh interrupt ends it.
    Delivering
  };

  /// `activity` is a literal such as "reading the model".
  Phase(Kind kind, const char *activity);
  Phase(const Phase &) = delete;
  ~Phase();

  /// Ends the process as the watchdog would, because of this `limit`.
  [[noreturn]] void abandon(const std::string &limit) const;

private:
  const char *activity;
  bool isOutermost;
};

} // namespace ambit
