// Selects the transitions of one system step, by class, priority and time, and carries them out.
//
// What an instance offers, and what firing that does, mostly depends on its own part alone. Both
// are worked out once for each part, so most steps run no code.
#pragma once

#include "Semantics/Modules/QueueBounds.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

class Scheduler {
public:
  Scheduler(const Model &model, const SystemOptions &options, Side side, std::set<Gap> &gaps);

  struct Candidate : Offer {
    /// Time and priorities let it fire.
    bool isReady = false;
    /// Empty until it has fired, and if it touches children.
    std::vector<Effect> effects;
  };
  struct Situation {
    std::vector<Candidate> candidates;
    /// The instance need not offer anything.
    bool mayPass = true;
    /// It holds whatever the instance's children are like.
    bool isLasting = true;
  };
  struct Firing {
    InstancePathId path;
    const Situation *situation;
    const Candidate *candidate;
    const Effect *effect;
  };
  /// Lasts as long as the call that it is passed to.
  struct Step {
    llvm::ArrayRef<Firing> firings;
    /// Not to be used after a fault.
    World &target;
    const Fault *fault;
  };

  /// Each comes with its facts, and its world or fault.
  std::vector<Effect> start();
  /// Returns whether time may pass instead. `visit` must not call this again.
  bool forEachStep(const World &world, llvm::function_ref<void(const Step &)> visit);
  /// Visits what the instances from `begin` to `end` can fire where time is ignored. Returns false,
  /// perhaps midway, unless each fires alone, and needs nothing but its own part for that.
  bool forEachOwnFiring(const World &world, uint32_t begin, uint32_t end,
                        llvm::function_ref<void(uint32_t instance, const Firing &)> visit);
  /// Valid until the next of those two calls.
  Situation &situationOf(const World &world, uint32_t instance);

  /// Forgets what instances offer and do, so that their code runs again.
  void forget();
  /// What running code and selecting have cost.
  Work work() const { return runner.machine.work() + selectionWork; }

  PartId deliver(PartId part, QueueEntry entry);

  // Timers.cpp
  /// Starts and stops timers as their transitions have become enabled and disabled.
  const Fault *retime(World &world);
  void elapse(World &world, int64_t milliseconds);
  struct Clock {
    /// Until a transition may or must fire that does not yet.
    int64_t deadline;
    /// Until one must.
    int64_t latest;
    /// The grain of discrete time.
    int64_t tick;
    /// A transition may fire now, or at any tick from now on.
    bool isInWindow;
    /// It can matter when, before the deadline, something else happens.
    bool isPartialWaitUseful;
    /// There is time between the ticks, and another timer could be started in it.
    bool isCoarse;
  };
  /// Nothing unless a timer runs.
  std::optional<Clock> clockOf(const World &world) const;
  bool hasWindows() const { return anyWindow; }
  /// Whether a closed system can do nothing between ticks that it cannot do at them.
  bool areTicksEnough() const { return !anyWindow || !hasStrictBounds; }
  /// Puts the deadlines of running timers far off, so that a step leaves them recognisable.
  void markTimers(World &world);
  /// Of a step from a world with marked timers.
  TimerChanges timerChanges(const World &target) const;

  InstanceRunner runner;
  QueueBounds bounds;

private:
  /// Applies `change` to each time left on a timer that has yet to pass.
  void changeTimesLeft(World &world, llvm::function_ref<uint32_t(uint32_t)> change);

  struct Pick {
    uint32_t instance;
    Situation *situation;
    Candidate *candidate;
  };
  /// Sets of picks, one after another.
  struct Selections {
    llvm::SmallVector<Pick, 0> picks;
    llvm::SmallVector<uint32_t, 0> starts = {0};

    size_t size() const { return starts.size() - 1; }
    llvm::ArrayRef<Pick> operator[](size_t at) const {
      return {picks.data() + starts[at], picks.data() + starts[at + 1]};
    }
    void addOne(Pick only) {
      picks.push_back(only);
      starts.push_back(picks.size());
    }
    void add(llvm::ArrayRef<Pick> first, llvm::ArrayRef<Pick> second = {});
  };
  using Visit = llvm::function_ref<void(const Step &)>;
  using Key = std::pair<uint64_t, uint32_t>;
  /// LLVM's own hash of a pair takes longer than the lookup.
  struct KeyInfo : llvm::DenseMapInfo<Key> {
    static unsigned getHashValue(Key key) {
      return (key.first + (uint64_t{key.second} << 24)) * 0x9E3779B97F4A7C15 >> 32;
    }
  };

  void beginWorld();
  bool runsChildrenTogether(const Instance &parent) const;
  void rank(Situation &situation, const Part &part) const;
  bool select(const World &world, uint32_t instance, Selections &selections);
  bool selectTogether(const World &world, uint32_t parent, Selections &selections);
  llvm::ArrayRef<Effect> effectsOf(const World &world, const Pick &pick);
  void apply(const Effect &effect, uint32_t instance, World &world);
  void fireTogether(const World &world, llvm::ArrayRef<Pick> picks, Visit visit);
  void fireInOrder(const World &world, llvm::ArrayRef<Pick> picks, std::vector<Firing> &done,
                   Visit visit);
  void finish(llvm::ArrayRef<Firing> firings, World &world, Visit visit);

  // Timers.cpp
  void surveyDelays();

  const Model &model;
  WorldStore &store;
  std::set<Gap> &gaps;
  /// By structure, instance and part.
  llvm::DenseMap<Key, Situation *, KeyInfo> known;
  IdVector<PartId, std::pair<Key, Situation *>> lastSituations;
  std::deque<Situation> situations;
  /// What holds for one world only.
  std::deque<Situation> passingSituations;
  std::deque<std::vector<Effect>> passingEffects;
  llvm::DenseMap<Key, PartId, KeyInfo> deliveries;
  Selections chosen;
  World next;
  Work selectionWork = 0;

  IdVector<BodyId, unsigned> delayedCopies;
  int64_t commonDivisor = 0;
  bool anyWindow = false;
  bool hasStrictBounds = false;
  bool isDynamic = false;
};

} // namespace ambit
