// Operators on histories, on conditions and events about states, and on broadcasts.
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

std::vector<StateId> historiesOf(const Survey &survey) {
  std::vector<StateId> histories;
  llvm::copy_if(survey.states, std::back_inserter(histories),
                [&](StateId id) { return survey.model[id].isHistory(); });
  return histories;
}

std::vector<TransitionId> transitionsInto(const Model &model, StateId target) {
  std::vector<TransitionId> found;
  for (TransitionId id : model.transitions.ids())
    if (llvm::is_contained(model[id].targets, target))
      found.push_back(id);
  return found;
}

void retarget(Editor &editor, llvm::ArrayRef<TransitionId> transitions, StateId from, StateId to) {
  for (TransitionId id : transitions)
    std::ranges::replace(editor.edit(id).targets, from, to);
}

void changeDepth(StateKind from, StateKind to, const Survey &survey, Propose propose) {
  for (StateId id : survey.states)
    if (survey.model[id].kind == from)
      propose(survey.model[id].location, [=](Editor &editor) { editor.edit(id).kind = to; });
}

void addHistory(StateKind kind, const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (StateId id : survey.states) {
    const State &state = model[id];
    if (state.kind != StateKind::Normal || state.children.empty() ||
        transitionsInto(model, id).empty() ||
        llvm::any_of(state.children, [&](StateId child) { return model[child].isHistory(); }))
      continue;
    propose(state.location, [=](Editor &editor) {
      StateId history = editor.add(State{.name = "History", .kind = kind, .parent = id});
      retarget(editor, transitionsInto(editor.model, id), id, history);
    });
  }
}

void dropEach(ExprKind kind, const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (survey.model[site.id].kind == kind)
      dropCondition(survey, site, propose);
}

void renameEach(ExprKind kind, const Survey &survey, uint32_t index, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (survey.model[site.id].kind == kind)
      propose(survey.model[site.id].location,
              [&site, index](Editor &editor) { editor.edit(site.unit, site.id).value = index; });
}

bool canBeActive(const Model &model, StateId id) {
  return id != RootState && !model[id].isHistory();
}

void swapStateEvent(EventKind kind, const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions)
    for (auto [alternative, patterns] : llvm::enumerate(model[id].trigger))
      for (auto [position, pattern] : llvm::enumerate(patterns))
        for (StateId other :
             model[pattern.event].kind == kind ? model.states.ids() : IdRange<StateId>())
          if (canBeActive(model, other))
            propose(model[id].location, [=, row = alternative, column = position](Editor &editor) {
              editor.edit(id).trigger.edit()[row][column].event = editor.eventAbout(other, kind);
            });
}

bool isBroadcast(const Model &model, StmtId id) {
  return model[id].kind == StmtKind::Emit && model[model[id].event()].kind == EventKind::Internal;
}

} // namespace

void detachHistory(const Survey &survey, Propose propose) {
  for (StateId history : historiesOf(survey))
    for (TransitionId id : transitionsInto(survey.model, history))
      propose(survey.model[id].location,
              [=](Editor &editor) { retarget(editor, id, history, editor.model[history].parent); });
}

void swapHistoryTransition(const Survey &survey, Propose propose) {
  for (StateId history : historiesOf(survey)) {
    StateId parent = survey.model[history].parent;
    for (TransitionId id : transitionsInto(survey.model, history))
      for (TransitionId other : transitionsInto(survey.model, parent))
        propose(survey.model[other].location, [=](Editor &editor) {
          retarget(editor, id, history, parent);
          retarget(editor, other, parent, history);
        });
  }
}

void removeHistory(const Survey &survey, Propose propose) {
  for (StateId history : historiesOf(survey))
    propose(survey.model[history].location, [=](Editor &editor) {
      const State &gone = editor.model[history];
      retarget(editor, transitionsInto(editor.model, history), history, gone.parent);
      if (llvm::is_contained(editor.model[gone.parent].initial, history))
        editor.edit(gone.parent).initial = gone.initial;
    });
}

void deepenHistory(const Survey &survey, Propose propose) {
  changeDepth(StateKind::ShallowHistory, StateKind::DeepHistory, survey, propose);
}
void flattenHistory(const Survey &survey, Propose propose) {
  changeDepth(StateKind::DeepHistory, StateKind::ShallowHistory, survey, propose);
}
void addShallowHistory(const Survey &survey, Propose propose) {
  addHistory(StateKind::ShallowHistory, survey, propose);
}
void addDeepHistory(const Survey &survey, Propose propose) {
  addHistory(StateKind::DeepHistory, survey, propose);
}

void removeIn(const Survey &survey, Propose propose) {
  dropEach(ExprKind::InState, survey, propose);
}
void removeNotYet(const Survey &survey, Propose propose) {
  dropEach(ExprKind::NotYet, survey, propose);
}

void swapIn(const Survey &survey, Propose propose) {
  for (StateId id : survey.model.states.ids())
    if (canBeActive(survey.model, id) && survey.model.bodies.empty())
      renameEach(ExprKind::InState, survey, id.index, propose);
}

void swapNotYet(const Survey &survey, Propose propose) {
  for (EventId id : survey.model.events.ids())
    if (survey.model[id].kind == EventKind::Input || survey.model[id].kind == EventKind::Internal)
      renameEach(ExprKind::NotYet, survey, id.index, propose);
}

void removeExited(const Survey &survey, Propose propose) {
  dropEvents(survey, [](const Event &event) { return event.kind == EventKind::Exited; }, propose);
}
void removeEntered(const Survey &survey, Propose propose) {
  dropEvents(survey, [](const Event &event) { return event.kind == EventKind::Entered; }, propose);
}
void swapExited(const Survey &survey, Propose propose) {
  swapStateEvent(EventKind::Exited, survey, propose);
}
void swapEntered(const Survey &survey, Propose propose) {
  swapStateEvent(EventKind::Entered, survey, propose);
}

void moveBroadcast(const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts) {
    TransitionId id(site.block.unit.index);
    if (site.block.unit.kind != Unit::Kind::Transition || !isBroadcast(survey.model, site.id))
      continue;
    for (TransitionId other : survey.transitionsOf(survey.regionOf(id)))
      if (other != id)
        propose(survey.model[site.id].location, [=](Editor &editor) {
          StmtId moved = editor.copy(Block{site.id}, other).front();
          std::erase(editor.edit(site.block), site.id);
          editor.edit(other).action.push_back(moved);
        });
  }
}

/// The transition that reacts to a broadcast exchanges its trigger with another of its region.
void redirectBroadcast(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  auto reacts = [&](TransitionId id) {
    return llvm::any_of(model[id].trigger, [&](const EventPatterns &patterns) {
      return llvm::any_of(
          patterns, [&](auto &each) { return model[each.event].kind == EventKind::Internal; });
    });
  };
  for (TransitionId id : survey.transitions)
    for (TransitionId other : survey.transitionsOf(survey.regionOf(id)))
      if (reacts(id) && !model[other].trigger.empty() && (other > id || !reacts(other)))
        propose(model[id].location, [=](Editor &editor) {
          std::swap(editor.edit(id).trigger, editor.edit(other).trigger);
        });
}

void removeInheritance(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions) {
    const Transition &transition = model[id];
    if (transition.owner || transition.isEventless() ||
        model[transition.source].children.size() < 2)
      continue;
    for (StateId state : model.states.ids())
      if (model[state].isBasic() && isInside(model, state, transition.source))
        propose(transition.location, [=](Editor &editor) {
          ExprId isOutside =
              editor.add(Expr{.kind = ExprKind::InState, .type = BoolType, .value = state.index});
          editor.wrap(id, isOutside, Operator::Not);
          editor.restrict(id, isOutside);
        });
  }
}

void missBroadcast(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (const StmtSite &site : survey.stmts) {
    const Stmt &emit = model[site.id];
    if (emit.kind != StmtKind::Emit || model[emit.event()].kind != EventKind::Internal)
      continue;
    std::vector<TransitionId> receivers;
    llvm::copy_if(model.transitions.ids(), std::back_inserter(receivers),
                  [&](TransitionId id) { return isTriggeredBy(model[id], emit.event()); });
    // The statement emits an event of its own instead, which all the others take too.
    for (TransitionId deaf : receivers.size() > 1 ? receivers : std::vector<TransitionId>())
      propose(emit.location, [=, event = emit.event()](Editor &editor) {
        EventId own = editor.add(Event(editor.model[event]));
        editor.edit(site.block.unit, site.id).subject = own.index;
        for (TransitionId id : receivers)
          for (EventPatterns patterns : std::vector(*editor.model[id].trigger))
            if (auto found = std::ranges::find(patterns, event, &EventPattern::event);
                found != patterns.end() && id != deaf) {
              found->event = own;
              editor.edit(id).trigger.edit().push_back(patterns);
            }
      });
  }
}

} // namespace ambit::mutate
