// The stimuli that matter: any other does what some of these do, one after another, or nothing.
//
// Listing, guided search and mutation all take theirs from here. What is said of one configuration
// also holds for several at once, such as those of a model and its mutant.
#pragma once

#include "IR/Model.h"
#include "Semantics/Label.h"

#include <set>

namespace ambit {

/// Each stands for itself with any arguments, under any values of the sensors.
struct Stimuli {
  void clear();
  /// Makes them those that matter here or in `other`.
  void add(const Stimuli &other);

  /// Whether a step without an input matters, and no input can stand in for it.
  bool needsEmptyStep() const { return takesEmptyStep && heeded.size() == inputs.size(); }
  /// The inputs that matter in every combination.
  llvm::ArrayRef<EventId> simultaneous() const {
    return llvm::ArrayRef(heeded).take_front(takesSets ? heeded.size() : 0);
  }
  /// Visits all but the waits, smaller sets of inputs first, until `visit` returns false.
  bool forEachSetOfInputs(llvm::function_ref<bool(Facts)> visit) const;

  /// Sorted. With `takesEmptyStep`, all that the model has.
  std::vector<EventId> inputs;
  /// Those of them that trigger something, are deferred, or are asked about with `not_yet`. The
  /// others do what a step without an input does.
  std::vector<EventId> heeded;
  bool takesSets = false;
  /// Whether a step without an input may do something.
  bool takesEmptyStep = false;
  /// The milliseconds left on each running timer, ascending. The wait for the first matters, and so
  /// do the PartialWaits.
  std::vector<int64_t> deadlines;
  /// From when until when each timer with a window may expire.
  std::vector<Interval> windows;
};

/// All of them. Those near zero come first, since they make the plainest tests.
std::vector<int64_t> valuesFromZero(Interval range);

/// The shortest wait, of at least that length, at whose end no window is open.
int64_t waitPastWindows(llvm::ArrayRef<Interval> windows, int64_t wait);

/// What a step does to timers, as the milliseconds that are left on them after it.
struct TimerChanges {
  llvm::SmallVector<int64_t, 6> started, kept;

  bool overlap() const { return !started.empty() && !kept.empty(); }
};

/// Chooses the waits that end before the next deadline.
///
/// Such a wait brings all deadlines nearer alike. That changes nothing unless timers then overlap:
/// a step starts one while another keeps running.
class PartialWaits {
public:
  /// If `timeStep` is not 0, a wait of that length is chosen too.
  PartialWaits(const Model &model, int64_t timeStep);

  void begin(int64_t nextDeadline);
  /// Takes in a step that could come after such a wait.
  void add(const TimerChanges &changes);

  /// Ascending.
  llvm::ArrayRef<int64_t> waits() const { return chosen; }
  /// Whether every wait before the deadline has been chosen.
  bool hasAll() const { return std::ssize(chosen) + 1 >= deadline; }
  /// Whether a wait that is not among waits() might lead somewhere new.
  bool leavesOrdersUntried() const { return overlaps && timeStep != 1; }

private:
  int64_t timeStep;
  /// Half the greatest common divisor of the delays: enough to break a tie, and coarse enough to
  /// keep the times that can be left on a timer few.
  int64_t margin;
  int64_t deadline = 0;
  bool overlaps = false;
  std::vector<int64_t> chosen;
};

/// The delays of the model's timers that are constant.
std::set<int64_t> constantDelaysOf(const Model &model);

} // namespace ambit
