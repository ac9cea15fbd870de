// Discrete time. Its grain divides every delay, so no order of deadlines is missed.
#include "IR/Fold.h"
#include "IR/Walk.h"
#include "Semantics/Modules/Scheduler.h"

#include <numeric>

namespace ambit {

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
  }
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

void Scheduler::elapse(World &world, int64_t milliseconds) {
  for (uint32_t instance = 0; instance < world.size(); ++instance) {
    Part part = store[world[instance]];
    for (Timer &timer : part.timers)
      for (uint32_t *left : {&timer.earliest, &timer.latest})
        if (*left != Timer::Never)
          *left -= std::min<int64_t>(*left, milliseconds);
    world.set(instance, store.intern(part));
  }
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
        if (left != 0 && left != Timer::Never) {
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
  return clock;
}

} // namespace ambit
