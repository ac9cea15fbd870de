// A statechart compiled: where each part of a configuration lies, and the code of each element.
#pragma once

#include "Semantics/GuardProbe.h"
#include "Semantics/Statechart/EventlessReads.h"
#include "Semantics/Statechart/OpaqueNumbering.h"

namespace ambit {

/// A transition, and one event that can trigger it. The event is absent for an eventless one.
struct Reaction {
  EventId event;
  TransitionId transition;
  const EventPatterns *patterns = nullptr;
};

/// States by their StatePlan::order, ascending.
using StateOrders = std::vector<uint32_t>;

struct StatePlan {
  /// Position in document order, and that of the last descendant.
  uint32_t order = 0;
  uint32_t lastOrder = 0;
  StateId parent;
  bool isParallel = false;
  /// Without the history states.
  std::vector<StateId> children;
  std::vector<StateId> histories;

  /// Holds the `code` of the active child, or 0. Empty unless one child is active at a time.
  BitSpan selector;
  Word code = 0;
  /// The selectors of this state and all below it. Alternative children share their bits.
  BitSpan span;
  /// Of a history state: a flag, then a copy of the parent's selector or, if deep, its span.
  BitSpan memory;
  /// Of a history state that is only entered from outside: the memory is dead while inside.
  bool forgetsOnEntry = true;

  CodeId entry, exit, initialAction;
  /// The events about this state, if the model mentions them.
  EventId entered, exited, done;
  std::vector<TransitionId> transitions;
  /// Sorted by event, and then in document order.
  std::vector<Reaction> reactions;
  std::vector<TransitionId> timed;

  llvm::ArrayRef<Reaction> reactionsTo(EventId event) const;
};

struct TransitionPlan {
  /// The state whose active descendants the transition leaves. Absent for an internal one.
  StateId domain;
  CodeId guard, action, delay, latest;
  /// 0 if the timer is not running, and otherwise 1 more than the milliseconds left.
  BitSpan timer;
  /// By how much it may expire sooner. Empty unless the chart has windows.
  BitSpan window;
  /// The first transition of the same source with the same delay. They expire together.
  TransitionId leader;
  /// Its position in ChartPlan::timed.
  uint32_t clock = 0;
};

struct AssumptionPlan {
  AssumptionId assumption;
  const EventPattern *pattern;
  CodeId condition;
};

class ChartPlan {
public:
  ChartPlan(Machine &machine, const SystemOptions &options);

  const StatePlan &operator[](StateId state) const { return states[state]; }
  const TransitionPlan &operator[](TransitionId transition) const {
    return transitions[transition];
  }

  /// Whether `inner` is `outer` or lies inside it.
  bool contains(StateId outer, StateId inner) const {
    return states[outer].order <= states[inner].order &&
           states[inner].order <= states[outer].lastOrder;
  }
  bool leaveCommonState(TransitionId a, TransitionId b) const {
    StateId first = transitions[a].domain, second = transitions[b].domain;
    return first && second && (contains(first, second) || contains(second, first));
  }
  /// `base` is where the configuration starts in `memory`.
  bool isActive(MemoryView memory, BitAddress base, StateId state) const;
  StateId activeChild(MemoryView memory, StateId state) const {
    const StatePlan &plan = states[state];
    Word code = memory.read(plan.selector);
    return code == 0 ? StateId() : plan.children[code - 1];
  }
  bool hasEnded(MemoryView memory) const;

  /// Visits the active states from `state` down, in document order.
  template <typename Visit>
  void forEachActive(MemoryView memory, StateId state, Visit &&visit) const {
    for (; state; state = activeChild(memory, state)) {
      visit(state);
      if (states[state].selector.size == 0) {
        for (StateId region : states[state].children)
          forEachActive(memory, region, visit);
        return;
      }
    }
  }

  StateId stateAt(uint32_t order) const { return inOrder[order]; }
  /// The states that take or defer an event, or that have an eventless transition if it is absent.
  const StateOrders &takersOf(EventId event) const {
    return event ? takers[event] : eventlessSources;
  }
  const EventlessReads &eventlessReadsOf(StateId state) const {
    static constexpr EventlessReads None;
    return hasEventless ? eventlessReads[state] : None;
  }

  unsigned configWords = 1;
  /// Transitions with a timer, in document order.
  std::vector<TransitionId> timed;
  std::vector<CodeId> initialisers;
  bool hasEventless = false;
  /// If one timer has a window, so may any that it starts.
  bool hasWindows;
  /// Empty unless guards are probed.
  IdVector<TransitionId, GuardProbe> guardProbes;
  /// For each input.
  IdVector<EventId, std::vector<AssumptionPlan>> assumptions;
  PackedQueue deferred;
  /// Ordered by deadline.
  PackedQueue sent;
  /// The extra bits of an entry of `sent`.
  struct SentFields {
    BitSpan timeLeft, tag, window;
  };
  SentFields sentFields(unsigned position) const;
  /// Absent without opaque types.
  std::optional<OpaqueNumbering> numbering;

private:
  uint32_t placeStates(StateId id, BitAddress address, uint32_t order);
  void placeVariables(IdRange<VariableId> variables);
  void placeHistories();
  void placeQueues(const SystemOptions &options);
  void planTransition(TransitionId id);
  void findTakers();
  void compileCode(const Probes &probes);
  StateId domainOf(const Transition &transition) const;

  Machine &machine;
  const Model &model;
  Folder folder{model};
  IdVector<StateId, StatePlan> states;
  IdVector<TransitionId, TransitionPlan> transitions;
  std::vector<StateId> inOrder;
  IdVector<EventId, StateOrders> takers;
  StateOrders eventlessSources;
  IdVector<StateId, EventlessReads> eventlessReads;
  bool mayEnd = false;
};

} // namespace ambit
