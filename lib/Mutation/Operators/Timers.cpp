// Operators on when timers expire, and on what starts them again.
#include "IR/Fold.h"
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

void applyToDelay(Editor &editor, Unit unit, ExprId delay, Operator op, int64_t amount) {
  Location location = editor.model[delay].location;
  std::optional<int64_t> fixed = Folder(editor.model).foldScalar(delay);
  if (fixed && editor.model[delay].kind == ExprKind::Literal)
    editor.edit(unit, delay).value = *apply(op, *fixed, amount);
  else
    editor.wrap(unit, delay, op, editor.literal(IntType, amount, location));
}

auto sendsOf(const Survey &survey) {
  return llvm::make_filter_range(survey.stmts, [&](const StmtSite &site) {
    return survey.model[site.id].kind == StmtKind::Send;
  });
}

/// The states of a statechart whose timers start when they are entered.
std::set<StateId> timedStatesOf(const Survey &survey) {
  std::set<StateId> states;
  for (TransitionId id : survey.transitions)
    if (const Transition &timer = survey.model[id];
        timer.delay && !timer.owner && timer.source != RootState)
      states.insert(timer.source);
  return states;
}

} // namespace

Change shiftDeadline(TransitionId timer, bool isSooner) {
  return [=](Editor &editor) {
    const Transition &transition = editor.model[timer];
    applyToDelay(editor, timer,
                 !isSooner && transition.latest ? transition.latest : transition.delay,
                 isSooner ? Operator::Subtract : Operator::Add, 1);
  };
}

Change shiftDeadline(const StmtSite &send, bool isSooner) {
  return [=](Editor &editor) {
    applyToDelay(editor, send.block.unit, editor.model[send.id].operands.front(),
                 isSooner ? Operator::Subtract : Operator::Add, 1);
  };
}

void nudgeDelay(const Survey &survey, Propose propose) {
  for (bool isSooner : {true, false}) {
    for (TransitionId id : survey.transitions)
      if (survey.model[id].delay && (isSooner || !survey.model[id].isOpenEnded))
        propose(survey.model[id].location, shiftDeadline(id, isSooner));
    for (const StmtSite &site : sendsOf(survey))
      propose(survey.model[site.id].location, shiftDeadline(site, isSooner));
  }
}

void cutDelay(const Survey &survey, Propose propose) {
  auto cut = [&](Unit unit, ExprId delay, Location location) {
    // A thousandth is what comes of taking seconds for milliseconds.
    for (int64_t divisor : {2, 1000})
      propose(location, [=](Editor &editor) {
        applyToDelay(editor, unit, delay, Operator::Divide, divisor);
      });
  };
  for (TransitionId id : survey.transitions)
    if (survey.model[id].delay)
      cut(id, survey.model[id].delay, survey.model[id].location);
  for (const StmtSite &site : sendsOf(survey))
    cut(site.block.unit, survey.model[site.id].operands.front(), survey.model[site.id].location);
}

void addRestart(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (StateId state : timedStatesOf(survey)) {
    std::vector<const Transition *> applying;
    for (TransitionId id : model.transitions.ids()) {
      const Transition &transition = model[id];
      if (transition.source == state || isInside(model, state, transition.source))
        applying.push_back(&transition);
      if (transition.source == state && transition.targets.empty() && !transition.trigger.empty())
        propose(transition.location, [=](Editor &editor) { editor.edit(id).targets = {state}; });
    }
    for (EventId input : model.events.ids())
      if (model[input].kind == EventKind::Input &&
          llvm::none_of(applying, [&](auto *each) { return isTriggeredBy(*each, input); }))
        propose(model[state].location, [=](Editor &editor) {
          editor.add(Transition{.source = state,
                                .targets = {state},
                                .trigger = {{{input}}},
                                .location = editor.model[state].location});
        });
  }
}

void removeRestart(const Survey &survey, Propose propose) {
  std::set<StateId> timed = timedStatesOf(survey);
  for (TransitionId id : survey.transitions)
    if (const Transition &transition = survey.model[id];
        timed.contains(transition.source) && transition.targets == Targets{transition.source})
      propose(transition.location, [=](Editor &editor) {
        editor.edit(id).targets.clear();
        editor.edit(id).isLocal = false;
      });
}

} // namespace ambit::mutate
