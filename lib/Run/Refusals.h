// The choices that a program has declined, so that online testing does not try for ever.
#pragma once

#include "Semantics/TransitionSystem.h"

#include <unordered_map>

namespace ambit {

/// Steps that differ only in their values count as one. The source of a start is null.
class Refusals {
public:
  /// A step is given up once it has been declined `retries` times in a row.
  Refusals(const TransitionSystem &system, unsigned retries) : system(system), retries(retries) {}

  void noteTaken(Config source, Facts step);
  void noteDeclined(Config source, Facts step) { add(source, step, 1); }
  void giveUp(Config source, Facts step) { add(source, step, retries); }
  bool isGivenUp(Config source, Facts step) const;

private:
  /// Hashes of the step with its configuration, and with only the active states.
  std::pair<uint64_t, uint64_t> keysOf(Config source, Facts step) const;
  void add(Config source, Facts step, uint64_t times);

  const TransitionSystem &system;
  uint64_t retries;
  std::unordered_map<uint64_t, uint64_t> counts;
};

} // namespace ambit
