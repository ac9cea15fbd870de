// What the timers of a configuration say about waits. As it stands, it is that of a model with
// none.
#pragma once

#include "Semantics/Steps.h"
#include "Semantics/Stimuli.h"

namespace ambit {

class Timing {
public:
  virtual ~Timing() = default;

  /// The milliseconds until a timer must expire, if one is running.
  virtual std::optional<int64_t> nextDeadline(Config) const { return std::nullopt; }
  /// For how many milliseconds, short of nextDeadline(), an implementation must stay quiet.
  virtual int64_t quietTime(Config) const { return 0; }
  /// Where a wait is among the successors: the longest that is taken, since a longer one is refused
  /// whole. Absent if any wait does what several shorter ones do.
  virtual std::optional<int64_t> longestWait(Config) const { return std::nullopt; }
  /// The transitions of a statechart whose timers run.
  virtual std::vector<TransitionId> runningTimers(Config) const { return {}; }

  /// Whether a configuration may stand for others, that differ only in having narrower windows.
  virtual bool hasWindows() const { return false; }
  virtual bool widens(Config /*wide*/, Config /*narrow*/) const { return false; }

  using ChangeVisitor = llvm::function_ref<void(Facts step, const TimerChanges &)>;
  /// Shows `visit` what each outcome of a stimulus does to timers, if the outcome could also come
  /// after a partial wait.
  virtual void forEachTimerChange(Config, Facts /*stimulus*/, ChangeVisitor /*visit*/) {}
};

} // namespace ambit
