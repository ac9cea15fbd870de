// Each timer must be seen to expire on time, and to be started again by just the right inputs.
#include "Coverage/Criteria/Assumed.h"
#include "Coverage/Criterion.h"
#include "Coverage/MutantRequirements.h"
#include "IR/Fold.h"
#include "Mutation/Operators.h"
#include "Observe/Stimulus.h"

namespace ambit {
namespace {

/// What a statechart's transitions may do to the timers of one state.
class Restarts {
public:
  Restarts(const Model &model, StateId state) : model(model), state(state) {
    for (const Transition &transition : model.transitions) {
      if (transition.source == state || isInside(model, state, transition.source) ||
          isInside(model, transition.source, state))
        bySource[transition.source].push_back(&transition);
      hasIndirect |= reenters(transition) && !transition.delay && !isOnInputs(transition);
    }
  }

  struct Effects {
    bool mayRestart = false, mayKeep = false;
  };
  /// Of the transitions that the input itself triggers.
  Effects of(EventId input) const {
    Effects effects;
    auto isAlwaysTaken = [&](StateId source) {
      bool isTaken = false;
      for (const Transition *transition : from(source))
        if (isTriggeredBy(*transition, input)) {
          effects.mayRestart |= reenters(*transition);
          effects.mayKeep |= !exits(*transition);
          isTaken |= !transition->guard;
        }
      return isTaken;
    };
    for (StateId source : llvm::make_first_range(bySource))
      if (isInside(model, source, state))
        isAlwaysTaken(source);
    StateId level = state;
    while (level && !isAlwaysTaken(level))
      level = model[level].parent;
    effects.mayKeep |= !level;
    return effects;
  }

  /// Whether something that an input only causes may restart them.
  bool hasIndirect = false;

private:
  llvm::ArrayRef<const Transition *> from(StateId source) const {
    auto found = bySource.find(source);
    return found == bySource.end() ? llvm::ArrayRef<const Transition *>()
                                   : llvm::ArrayRef(found->second);
  }
  bool isWithin(StateId inner, StateId outer) const {
    return inner == outer || isInside(model, inner, outer);
  }
  bool isOnInputs(const Transition &transition) const {
    return !transition.trigger.empty() && llvm::all_of(transition.trigger, [&](auto &patterns) {
      return model[patterns.front().event].kind == EventKind::Input;
    });
  }
  bool exits(const Transition &transition) const {
    bool startsInside = isInside(model, transition.source, state) ||
                        (transition.source == state && transition.isLocal);
    if (transition.targets.empty() || areOrthogonal(model, transition.source, state))
      return false;
    return !startsInside || llvm::any_of(transition.targets, [&](StateId target) {
      return !isInside(model, target, state);
    });
  }
  bool reenters(const Transition &transition) const {
    bool mayBeActive = isWithin(transition.source, state) || isWithin(state, transition.source);
    return mayBeActive && exits(transition) &&
           llvm::any_of(transition.targets, [&](StateId target) {
             return isWithin(target, state) || isEnteredByDefault(target);
           });
  }
  bool isEnteredByDefault(StateId ancestor) const {
    for (StateId inner = state; inner != ancestor; inner = model[inner].parent) {
      StateId parent = model[inner].parent;
      if (!parent || (model[parent].kind != StateKind::Parallel &&
                      !llvm::is_contained(model[parent].initial, inner)))
        return false;
    }
    return true;
  }

  const Model &model;
  StateId state;
  std::map<StateId, std::vector<const Transition *>> bySource;
};

class TimerFaults {
public:
  explicit TimerFaults(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer) {
    Survey survey(model, {.includesRoutines = true});
    for (TransitionId id : survey.transitions)
      if (model[id].delay)
        addTimer(id);
    for (const StmtSite &site : survey.stmts)
      addStatement(survey, site);
  }

  std::vector<Mutant> mutants;

private:
  /// `shift` makes the change that moves the deadline.
  void addDeadline(const std::string &timer, Location location, ExprId delay, bool hasEnd,
                   llvm::function_ref<Change(bool isSooner)> shift) {
    if (Folder(model).foldScalar(delay) == 0)
      return;
    mutants.push_back({timer + " not expired 1 ms before its deadline", location, shift(true)});
    if (hasEnd)
      mutants.push_back({timer + " expired at its deadline", location, shift(false)});
  }

  void addTimer(TransitionId id) {
    const Transition &timer = model[id];
    std::string name = printer.describe(id) + ",";
    addDeadline(name, timer.location, timer.delay, !timer.isOpenEnded,
                [&](bool isSooner) { return mutate::shiftDeadline(id, isSooner); });
    // A module's timer follows its guard, and no input starts it.
    if (timer.owner || Folder(model).foldScalar(timer.delay) == 0)
      return;
    Restarts restarts(model, timer.source);
    for (EventId input : model.events.ids()) {
      if (model[input].kind != EventKind::Input || isNeverSentIn(model, input, timer.source))
        continue;
      auto add = [&](std::string_view what, bool restartsKept, bool keepsRestarted) {
        mutants.push_back({.id = fmt::format("{} {} by {}", name, what, printer.text(input)),
                           .location = timer.location,
                           .restartFault = {{id, input, restartsKept, keepsRestarted}}});
      };
      auto [mayRestart, mayKeep] = restarts.of(input);
      if (mayRestart)
        add("restarted", false, true);
      if (mayKeep && !mayRestart && restarts.hasIndirect)
        add("restarted or not", true, true);
      else if (mayKeep)
        add("not restarted", true, false);
    }
  }

  void addStatement(const Survey &survey, const StmtSite &site) {
    const Stmt &stmt = model[site.id];
    if (stmt.kind == StmtKind::Send)
      addDeadline(fmt::format("the delay of {},", printer.text(stmt.event())), stmt.location,
                  stmt.operands.front(), true,
                  [&](bool isSooner) { return mutate::shiftDeadline(site, isSooner); });
    if (stmt.kind == StmtKind::Cancel)
      mutate::dropStatement(survey, site, [&](Location location, Change change) {
        mutants.push_back({fmt::format("the delay of {}, cancelled", model.strings[stmt.tag]),
                           location, std::move(change)});
      });
  }

  const Model &model;
  const Printer &printer;
};

} // namespace

MadeRequirements deadlines(const CoverageSubject &subject) {
  std::vector<Mutant> mutants = TimerFaults(subject).mutants;
  if (mutants.empty())
    return subject.refuse("deadlines needs timers, and this model has none");
  if (showsRefusals(subject.model) && !subject.system.options().isTimed)
    return subject.refuse("deadlines needs --timed or --components, to give delays a meaning");
  if (subject.options.purpose)
    return subject.refuse("deadlines cannot be confined to a purpose");
  if (subject.options.isOnline)
    return subject.refuse(
        "deadlines needs planned tests; generate a suite, and give it to --suite");
  return std::make_unique<MutantRequirements>(subject.system, std::move(mutants));
}

} // namespace ambit
