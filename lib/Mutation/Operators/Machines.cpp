// Operators on the states and transitions of any model.
#include "IR/Clauses.h"
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

/// The plain events in the triggers of the transition's region, but not in its own.
std::vector<EventId> absentEvents(const Survey &survey, TransitionId id) {
  std::vector<EventId> absent;
  for (EventId event : survey.alphabetOf(survey.regionOf(id)))
    if (!isTriggeredBy(survey.model[id], event))
      absent.push_back(event);
  return absent;
}

bool takeTheSame(const Model &model, EventId a, EventId b) {
  return std::ranges::equal(
      model[a].parameters, model[b].parameters,
      [&](const Field &x, const Field &y) { return sameType(model, x.type, y.type); });
}

/// A label of an LTS may no longer be writable in the style that it had.
void restyle(Editor &editor, Transition &transition) {
  bool isCondition = !transition.trigger.empty() &&
                     editor.model[transition.trigger[0][0].event].kind == EventKind::Condition;
  if (isCondition)
    transition.style = LabelStyle::Annotated;
  else if (transition.trigger.size() + transition.action.size() != 1 ||
           (transition.trigger.empty() && transition.style == LabelStyle::Plain))
    transition.style = LabelStyle::Signed;
}

void setTrigger(Editor &editor, Transition &transition, EventId event) {
  std::vector<VariableId> binders;
  if (!transition.trigger.empty() &&
      takeTheSame(editor.model, transition.trigger[0][0].event, event))
    binders = transition.trigger[0][0].binders;
  transition.trigger = {{{event, binders}}};
  transition.delay = {};
  restyle(editor, transition);
}

void swapReception(const Survey &survey, TransitionId id, Propose propose) {
  const Model &model = survey.model;
  auto receiveAlike = [&](TransitionId a, TransitionId b) {
    return model[a].point && sameExpr(model, model[a].point, model[b].point) &&
           model[a].trigger[0][0].event == model[b].trigger[0][0].event;
  };
  llvm::ArrayRef<TransitionId> all = survey.transitionsOf(survey.regionOf(id));
  for (auto [position, other] : llvm::enumerate(all)) {
    auto rulesOut = [&, other = other](TransitionId each) {
      const auto &[mine, theirs] = std::tie(model[id].from, model[each].from);
      return receiveAlike(each, other) && (each < other || mine.empty() || theirs.empty() ||
                                           std::ranges::find_first_of(mine, theirs) != mine.end());
    };
    if (!model[other].point || llvm::any_of(all, rulesOut) ||
        !takeTheSame(model, model[id].trigger[0][0].event, model[other].trigger[0][0].event))
      continue;
    propose(model[id].location, [=, other = other](Editor &editor) {
      ExprId point = editor.copy(editor.model[other].point, id);
      editor.edit(id).point = point;
      editor.model[id].trigger.edit()[0][0].event = editor.model[other].trigger[0][0].event;
    });
  }
}

void setSources(Editor &editor, Transition &transition, std::vector<StateId> states) {
  if (transition.owner)
    transition.leaveFrom(editor.model, std::move(states));
  else
    transition.source = states.front();
}

/// Makes everything that leads to or leaves `gone` use `kept` instead.
void merge(Editor &editor, StateId gone, StateId kept) {
  Model &model = editor.model;
  for (TransitionId id : model.transitions.ids()) {
    std::vector<StateId> sources = model[id].sources();
    if (llvm::is_contained(sources, gone)) {
      std::ranges::replace(sources, gone, kept);
      setSources(editor, editor.edit(id), sources);
    }
    if (llvm::is_contained(model[id].targets, gone))
      std::ranges::replace(editor.edit(id).targets, gone, kept);
  }
  for (StateId id : model.states.ids())
    if (llvm::is_contained(model[id].initial, gone) && model.bodies.empty())
      std::ranges::replace(editor.edit(id).initial, gone, kept);
  for (BodyId body : model.bodies.ids())
    for (uint32_t at = 0; at < model[body].initializers.size(); ++at)
      if (model[body].initializers[at].target == gone)
        editor.edit(body, at).target = kept;
}

/// The outermost statements of transitions.
auto actionsOf(const Survey &survey) {
  return llvm::make_filter_range(survey.stmts, [](const StmtSite &site) {
    return site.block.unit.kind == Unit::Kind::Transition && !site.block.parent;
  });
}

} // namespace

void changeDefaultState(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (BodyId body : survey.bodies)
    for (uint32_t at = 0; at < model[body].initializers.size(); ++at)
      if (const Initializer &initializer = model[body].initializers[at]; initializer.target)
        for (StateId other : survey.siblingsOf(initializer.target))
          propose(initializer.location,
                  [=](Editor &editor) { editor.edit(body, at).target = other; });
  for (StateId id : survey.states)
    if (model[id].kind == StateKind::Normal && model.bodies.empty())
      for (StateId child : model[id].children)
        if (!model[child].isHistory())
          propose(model[child].location,
                  [=](Editor &editor) { editor.edit(id).initial = {child}; });
}

void removeTransition(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions)
    propose(survey.model[id].location, [=](Editor &editor) { editor.remove(id); });
}

void dropEvents(const Survey &survey, llvm::function_ref<bool(const Event &)> isWanted,
                Propose propose) {
  for (TransitionId id : survey.transitions)
    for (auto [alternative, patterns] : llvm::enumerate(survey.model[id].trigger))
      for (auto [position, pattern] : llvm::enumerate(patterns))
        if (isWanted(survey.model[pattern.event]))
          propose(survey.model[id].location,
                  [id, row = alternative, column = position](Editor &editor) {
                    Transition &transition = editor.edit(id);
                    std::vector<EventPatterns> &trigger = transition.trigger.edit();
                    trigger[row].erase(trigger[row].begin() + column);
                    std::erase_if(trigger, [](const EventPatterns &each) { return each.empty(); });
                    transition.point = {};
                    restyle(editor, transition);
                  });
}

void removeEvent(const Survey &survey, Propose propose) {
  dropEvents(survey, [](const Event &) { return true; }, propose);
  // A statechart's time-out is an event, where a module's delay is not.
  if (survey.model.bodies.empty())
    removeDelay(survey, propose);
}

void addEvent(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : model.bodies.empty() ? survey.transitions : std::vector<TransitionId>())
    for (EventId event : absentEvents(survey, id)) {
      propose(model[id].location, [=](Editor &editor) {
        if (editor.model.notation != Notation::Lts && !editor.model[id].trigger.empty())
          return editor.edit(id).trigger.edit().push_back({{event}});
        Transition second = editor.copy(id);
        setTrigger(editor, second, event);
        editor.add(std::move(second));
      });
      if (model.notation != Notation::Synchronous)
        continue;
      propose(model[id].location, [=](Editor &editor) {
        Transition &transition = editor.edit(id);
        for (EventPatterns &patterns : transition.trigger.edit())
          patterns.push_back({event});
        if (!transition.trigger.empty())
          return;
        ExprId occurs =
            editor.add(Expr{.kind = ExprKind::NotYet, .type = BoolType, .value = event.index});
        editor.wrap(id, occurs, Operator::Not);
        if (transition.guard)
          editor.wrap(id, transition.guard, Operator::And, occurs);
        else
          transition.guard = occurs;
      });
    }
}

void swapEvent(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions) {
    const Transition &transition = survey.model[id];
    if (transition.point)
      swapReception(survey, id, propose);
    else if (!transition.owner && !transition.isEventless())
      for (EventId event : absentEvents(survey, id))
        propose(transition.location,
                [=](Editor &editor) { setTrigger(editor, editor.edit(id), event); });
  }
}

void swapTarget(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions) {
    const Transition &transition = survey.model[id];
    for (size_t at = 0; at < std::max<size_t>(transition.targets.size(), 1); ++at) {
      bool staysAnywhere =
          transition.targets.empty() && transition.owner && transition.from.size() != 1;
      for (StateId other :
           staysAnywhere ? survey.model[transition.source].children
                         : survey.siblingsOf(transition.targets.empty() ? transition.source
                                                                        : transition.targets[at]))
        propose(transition.location, [=](Editor &editor) {
          Targets &targets = editor.edit(id).targets;
          targets.resize(std::max<size_t>(targets.size(), 1));
          targets[at] = other;
        });
    }
  }
}

void swapSource(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions) {
    const Transition &transition = model[id];
    std::vector<std::vector<StateId>> sources;
    for (StateId state : model[survey.regionOf(id)].children)
      if (!model[state].isHistory())
        sources.push_back({state});
    if (transition.owner)
      for (const StateSet &set : model[transition.owner].stateSets)
        sources.push_back(set.states);
    for (const std::vector<StateId> &states : sources) {
      auto isThere = [&](TransitionId each) {
        const Transition &other = model[each];
        return each != id && std::ranges::find_first_of(states, other.sources()) != states.end() &&
               other.trigger.size() == transition.trigger.size() &&
               (other.trigger.empty() || isTriggeredBy(transition, other.trigger[0][0].event)) &&
               sameExpr(model, other.point, transition.point) &&
               sameExpr(model, other.guard, transition.guard);
      };
      if (!survey.options.restrictsSources ||
          llvm::none_of(survey.transitionsOf(survey.regionOf(id)), isThere))
        propose(transition.location,
                [=](Editor &editor) { setSources(editor, editor.edit(id), states); });
    }
  }
}

void removeAction(const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    if (!site.block.parent && site.block.unit.kind != Unit::Kind::Routine)
      propose(survey.model[site.id].location, [site](Editor &editor) {
        std::erase(editor.edit(site.block), site.id);
        if (site.block.unit.kind == Unit::Kind::Transition)
          restyle(editor, editor.model[TransitionId(site.block.unit.index)]);
      });
}

void swapAction(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  // Outputs without arguments are most of an LTS, and one of each is enough.
  std::map<StateId, std::vector<StmtId>> others;
  std::set<std::pair<StateId, uint32_t>> plainOutputs;
  for (const StmtSite &site : actionsOf(survey)) {
    StateId region = survey.regionOf(TransitionId(site.block.unit.index));
    const Stmt &stmt = model[site.id];
    if (stmt.kind != StmtKind::Emit || !stmt.operands.empty() ||
        plainOutputs.emplace(region, stmt.subject).second)
      others[region].push_back(site.id);
  }
  for (const StmtSite &site : actionsOf(survey))
    for (TransitionId id(site.block.unit.index); StmtId other : others[survey.regionOf(id)])
      propose(model[site.id].location, [=](Editor &editor) {
        StmtId copied = editor.copy(Block{other}, id).front();
        editor.edit(site.block)[site.position] = copied;
      });
}

void addOutput(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions)
    for (EventId event : model.events.ids())
      if (model[event].kind == EventKind::Output && model[event].parameters.empty() &&
          model.bodies.empty())
        propose(model[id].location, [=](Editor &editor) {
          StmtId emit = editor.add(Stmt{.kind = StmtKind::Emit, .subject = event.index});
          editor.edit(id).action.push_back(emit);
          restyle(editor, editor.model[id]);
        });
}

void mergeStates(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  std::set<std::pair<StateId, StateId>> joined;
  for (TransitionId id : survey.transitions)
    for (StateId source : model[id].sources())
      for (StateId target : model[id].targets)
        if (source != target && model[source].parent == model[target].parent &&
            model[source].isBasic() && model[target].isBasic() &&
            survey.siblingsOf(source).size() >= 2)
          joined.insert({{source, target}, {target, source}});
  for (auto [gone, kept] : joined)
    if (model[kept].kind != StateKind::Final || model.notation == Notation::Lts)
      propose(model[gone].location,
              [gone = gone, kept = kept](Editor &editor) { merge(editor, gone, kept); });
}

/// A true copy would be no fault, so the copy lacks one transition.
void splitState(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  std::map<StateId, std::vector<TransitionId>> outgoing;
  for (TransitionId id : model.transitions.ids())
    for (StateId source : model[id].sources())
      outgoing[source].push_back(id);
  for (TransitionId id : survey.transitions) {
    if (model[id].targets.size() != 1 || !model[model[id].targets[0]].isBasic())
      continue;
    StateId original = model[id].targets[0];
    auto leaving = std::make_shared<std::vector<TransitionId>>(outgoing[original]);
    for (TransitionId lacking : *leaving)
      propose(model[id].location, [=](Editor &editor) {
        State state = editor.model[original];
        state.entry = editor.copy(state.entry);
        state.exit = editor.copy(state.exit);
        StateId extra = editor.add(std::move(state));
        for (TransitionId each : *leaving) {
          Transition copy = editor.copy(each);
          setSources(editor, copy, {extra});
          if (each != lacking)
            editor.add(std::move(copy));
        }
        editor.edit(id).targets = {extra};
      });
  }
}

} // namespace ambit::mutate
