// The timers and pending sends of a statechart, and the order in which they expire.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

/// A Wait fact for each, whose `id` is its number after the step.
using StartedClocks = llvm::SmallVector<Fact, 2>;

/// Clocks are numbered as deadlines of one instant are handled: the timed transitions, then the
/// pending sends. A clock's value is the span of milliseconds in which it will expire.
class Clocks {
public:
  static constexpr Interval Stopped{-1, -1};

  Clocks(Machine &machine, const ChartPlan &plan, const SystemOptions &options);

  /// With a slack, the step is one of TransitionSystem::allowedSteps.
  void beginStep(std::optional<Slack> slack = {});

  void readAll(MemoryView memory, std::vector<Interval> &values) const;
  bool includes(Config wide, Config narrow) const;

  /// `possible` holds all that the delay may be, where it depends on values that are not known.
  void start(TransitionId timed, Interval delay, Interval possible);
  void stop(TransitionId timed) {
    machine.write(plan[timed].timer, 0);
    machine.write(plan[timed].window, 0);
  }
  /// Undoes what this step has done to a timer.
  void restore(TransitionId timed, Config source);
  bool wasStarted(TransitionId timed) const { return llvm::is_contained(started, timed); }
  /// The queue must have room.
  void send(Signal signal, int64_t delay, Interval possible, uint32_t tag);
  void cancel(uint32_t tag);
  /// Of this step, unless it was a wait.
  StartedClocks startedClocks() const;
  void addChanges(Config target, Facts started, TimerChanges &changes) const;
  /// For a running clock of a chart without windows.
  void setTimeLeft(Word *config, size_t clock, int64_t left) const {
    const Fields &own = fields[clock];
    writeBits(config, own.timeLeft.address, own.timeLeft.size, left + own.excess);
  }

  /// Lets time pass, and takes it off `milliseconds`, until a clock expires. Absent if none does.
  std::optional<size_t> advance(int64_t &milliseconds);

private:
  struct Fields {
    BitSpan timeLeft, window;
    /// A timer holds 1 more than its time, so that 0 says that it is stopped.
    int64_t excess;
  };
  /// The instants at which a clock can be the next to expire.
  struct Expiry {
    size_t clock;
    Interval instants;
  };

  Interval read(MemoryView memory, size_t clock) const;
  void write(size_t clock, Interval value);
  Interval valueFor(Interval delay) const;
  bool expiresWith(size_t clock, size_t leader) const;
  std::optional<Expiry> chooseExpiry(int64_t milliseconds);

  Machine &machine;
  const ChartPlan &plan;
  bool ignoresTime;
  /// By clock.
  std::vector<Fields> fields;
  std::optional<Slack> slack;
  /// The present reaction takes place up to so long after the instant that the clocks count from.
  int64_t lateness = 0;
  std::vector<TransitionId> started;
  /// The tag and the time left of each event that this step has sent, and not cancelled.
  std::vector<std::pair<Word, Word>> sent;
  std::vector<Interval> values;
};

} // namespace ambit
