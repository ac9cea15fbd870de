// Discrete time, whose grain divides every delay.
#include "IR/Fold.h"
#include "IR/Walk.h"
#include "Semantics/Modules/Scheduler.h"

#include <numeric>

namespace ambit {
namespace {

/// More than any delay.
constexpr uint32_t TimerMark = 1U << 31;

bool isPending(uint32_t left) { return left != 0 && left != Timer::Never; }

/// Whether a transition of the body that must fire keeps others from firing.
bool mayOverrule(const Model &model, BodyId body) {
  bool hasChildren = false;
  walkBodyStmts(model, body, /*initializersToo=*/true,
                [&](const Stmt &stmt) { hasChildren |= stmt.kind == StmtKind::Init; });
  return hasChildren ||
         llvm::any_of(model.modules,
                      [](const Module &each) { return isProcessClass(each.kind); }) ||
         llvm::any_of(model.transitions,
                      [&](const Transition &each) { return each.owner == body && each.priority; });
}

} // namespace

void Scheduler::surveyDelays() {
  delayedCopies.resize(model.bodies.size());
  Folder folder(model);
  for (const Transition &transition : model.transitions) {
    walkStmts(model, transition.action,
              [&](StmtId id) { isDynamic |= model[id].kind == StmtKind::Init; });
    if (!transition.delay)
      continue;
    delayedCopies[transition.owner] += transition.any.empty() ? 1 : 2;
    std::optional<int64_t> earliest = folder.foldScalar(transition.delay);
    std::optional<int64_t> latest =
        transition.latest ? folder.foldScalar(transition.latest) : earliest;
    anyWindow |= transition.isOpenEnded || (transition.latest && (!latest || latest != earliest));
    commonDivisor = std::gcd(commonDivisor, std::gcd(earliest.value_or(0), latest.value_or(0)));
    hasStrictBounds |= !earliest || !latest;
  }
  // Whole ticks reach all that finer times do if each bound on a time includes its end (Henzinger,
  // Manna and Pnueli, 1992). But what a transition overrules must come strictly before it.
  hasStrictBounds |= runner.options.timeStep != 0 && commonDivisor % runner.options.timeStep != 0;
  for (BodyId body : model.bodies.ids())
    hasStrictBounds |= anyWindow && delayedCopies[body] != 0 && mayOverrule(model, body);
}

const Fault *Scheduler::retime(World &world) {
  const Structure &structure = store.structureOf(world);
  for (uint32_t instance = 0; instance < world.size() && runner.isTimed(); ++instance) {
    if (delayedCopies[structure.instances[instance].body] == 0)
      continue;
    Part part = store[world[instance]];
    llvm::SmallVector<Timer, 1> running = std::exchange(part.timers, {});
    for (const Candidate &each : situationOf(world, instance).candidates) {
      if (!each.isEnabled || !model[each.transition].delay)
        continue;
      if (each.fault)
        return &*each.fault;
      const Timer *timer = llvm::find_if(running, [&](const Timer &old) {
        return old.transition == each.transition && old.copy == each.copy;
      });
      part.timers.push_back(timer != running.end()
                                ? *timer
                                : Timer{each.transition, each.copy, each.earliest, each.latest});
    }
    world.set(instance, store.intern(part));
  }
  return nullptr;
}

void Scheduler::changeTimesLeft(World &world, llvm::function_ref<uint32_t(uint32_t)> change) {
  for (uint32_t instance = 0; instance < world.size(); ++instance) {
    Part part = store[world[instance]];
    for (Timer &timer : part.timers)
      for (uint32_t *left : {&timer.earliest, &timer.latest})
        if (isPending(*left))
          *left = change(*left);
    world.set(instance, store.intern(part));
  }
}

void Scheduler::elapse(World &world, int64_t milliseconds) {
  changeTimesLeft(world,
                  [&](uint32_t left) { return left - std::min<int64_t>(left, milliseconds); });
}

void Scheduler::markTimers(World &world) {
  changeTimesLeft(world,
                  [](uint32_t left) { return std::min(TimerMark + left, Timer::Never - 1); });
}

TimerChanges Scheduler::timerChanges(const World &target) const {
  TimerChanges changes;
  for (uint32_t instance = 0; instance < target.size(); ++instance) {
    Part part = store[target[instance]];
    for (const Timer &timer : part.timers)
      for (uint32_t left : {timer.earliest, timer.latest})
        if (isPending(left))
          (left >= TimerMark ? changes.kept : changes.started).push_back(left % TimerMark);
  }
  return changes;
}

std::optional<Scheduler::Clock> Scheduler::clockOf(const World &world) const {
  Clock clock{INT64_MAX, INT64_MAX, commonDivisor};
  unsigned timers = 0;
  unsigned possibleTimers = isDynamic;
  for (uint32_t instance = 0; instance < world.size(); ++instance) {
    Part part = store[world[instance]];
    possibleTimers += part.state != RootState ? delayedCopies[part.body] : 0;
    for (const Timer &timer : part.timers) {
      ++timers;
      clock.isInWindow |= timer.earliest == 0;
      for (uint32_t left : {timer.earliest, timer.latest})
        if (isPending(left)) {
          clock.deadline = std::min<int64_t>(clock.deadline, left);
          clock.tick = std::gcd<int64_t>(clock.tick, left);
        }
      if (timer.latest != Timer::Never)
        clock.latest = std::min<int64_t>(clock.latest, timer.latest);
    }
  }
  if (timers == 0)
    return std::nullopt;
  clock.tick =
      runner.options.timeStep != 0 ? runner.options.timeStep : std::max<int64_t>(clock.tick, 1);
  if (clock.deadline == INT64_MAX)
    clock.deadline = clock.tick;
  clock.isPartialWaitUseful =
      clock.tick < clock.deadline && (possibleTimers > 1 || clock.isInWindow);
  clock.isCoarse = clock.tick > 1 && clock.deadline > 1 && possibleTimers > 1;
  return clock;
}

} // namespace ambit
