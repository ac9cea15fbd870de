#include "Coverage/Criteria/FlowSites.h"

#include "IR/Walk.h"
#include "Semantics/StepOrder.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {

namespace {

void sortUses(const Model &model, ExprId id, bool isCurrent, Site &guard,
              std::set<std::pair<RoutineId, bool>> &seen) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Variable)
    (isCurrent ? guard.currentUses : guard.plainUses).insert(expr.variable());
  for (ExprId operand : expr.operands)
    sortUses(model, operand, isCurrent || expr.kind == ExprKind::Current, guard, seen);
  if (expr.kind == ExprKind::Call && seen.emplace(expr.routine(), isCurrent).second)
    walkStmts(model, model[expr.routine()].body, [&](StmtId stmt) {
      for (ExprId operand : model[stmt].operands)
        sortUses(model, operand, isCurrent, guard, seen);
    });
}

} // namespace

FlowSites::FlowSites(const Model &model) : model(model) {
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State) {
      Site site{Site::Kind::Initialisation, id.index, model[id].location, {}, {id}};
      collectUses(model[id].initial, site);
      add(site);
    }
  auto addBlock = [&](const Block &block) {
    walkStmts(model, block, [&](StmtId id) { addStatement(id); });
  };
  for (const State &state : model.states)
    for (const Block *block : {&state.entry, &state.initialAction, &state.exit})
      addBlock(*block);
  for (const Body &body : model.bodies)
    for (const Initializer &initializer : body.initializers)
      if (!model[body.state].isOutside)
        addBlock(initializer.action);
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    Site trigger{Site::Kind::Trigger, id.index, transition.location};
    trigger.defines.insert(transition.any.begin(), transition.any.end());
    for (const EventPatterns &patterns : transition.trigger)
      for (const EventPattern &pattern : patterns)
        trigger.defines.insert(pattern.binders.begin(), pattern.binders.end());
    trigger.defines.erase(VariableId());
    add(trigger);
    if (transition.guard) {
      Site guard{.kind = Site::Kind::Guard,
                 .subject = id.index,
                 .location = model[transition.guard].location,
                 .isPredicate = true};
      collectUses(transition.guard, guard);
      std::set<std::pair<RoutineId, bool>> seen;
      sortUses(model, transition.guard, /*isCurrent=*/false, guard, seen);
      add(guard);
    }
    addBlock(transition.action);
  }
  isOrdered = hasOneThreadOfControl(model);
  if (isOrdered)
    buildFlow();
}

SiteId FlowSites::add(Site site) {
  // Two instances share an exported variable, and values are followed within one.
  for (const Module &module : model.modules)
    for (VariableId shared : module.exports) {
      site.uses.erase(shared);
      site.defines.erase(shared);
    }
  if (site.uses.empty() && site.defines.empty())
    return {};
  std::pair key(site.kind, site.subject);
  return index[key] = sites.add(std::move(site));
}

SiteId FlowSites::find(Site::Kind kind, uint32_t subject) const {
  auto found = index.find({kind, subject});
  return found == index.end() ? SiteId() : found->second;
}

void FlowSites::collectUses(ExprId root, Site &site) const {
  walkExprs(model, root, [&](ExprId id) {
    const Expr &expr = model[id];
    if (expr.kind == ExprKind::Variable && model[expr.variable()].storage != Storage::Sensor)
      site.uses.insert(expr.variable());
    if (std::set<RoutineId> seen; expr.kind == ExprKind::Call)
      collectRoutine(expr.routine(), site, seen);
  });
}

/// Adds the state variables that a routine, or one that it calls, may read or write.
void FlowSites::collectRoutine(RoutineId routine, Site &site, std::set<RoutineId> &seen) const {
  if (!seen.insert(routine).second)
    return;
  auto isState = [&](VariableId id) { return id && model[id].storage == Storage::State; };
  std::set<ExprId> overwritten;
  walkStmts(model, model[routine].body, [&](StmtId id) {
    const Stmt &stmt = model[id];
    if (stmt.kind == StmtKind::Assign)
      overwritten.insert(stmt.operands[0]);
    if (stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update)
      if (VariableId target = variableOfPlace(model, stmt.operands[0]); isState(target))
        site.defines.insert(target);
    if (stmt.kind != StmtKind::Call)
      return;
    collectRoutine(stmt.routine(), site, seen);
    for (auto [parameter, argument] : llvm::zip(model[stmt.routine()].parameters, stmt.operands))
      if (model[parameter].storage == Storage::Reference &&
          isState(variableOfPlace(model, argument)))
        site.defines.insert(variableOfPlace(model, argument));
  });
  walkExprs(model, model[routine].body, [&](ExprId id) {
    const Expr &expr = model[id];
    if (expr.kind == ExprKind::Variable && isState(expr.variable()) && !overwritten.contains(id))
      site.uses.insert(expr.variable());
    if (expr.kind == ExprKind::Call)
      collectRoutine(expr.routine(), site, seen);
  });
}

void FlowSites::addStatement(StmtId id) {
  const Stmt &stmt = model[id];
  Site site{Site::Kind::Statement, id.index, stmt.location};
  llvm::ArrayRef<ExprId> read = stmt.operands;
  switch (stmt.kind) {
  case StmtKind::Init:
  case StmtKind::Assign:
    read = read.drop_front();
    for (ExprId place = stmt.operands[0]; !model[place].operands.empty();
         place = model[place].operands[0])
      if (model[place].kind == ExprKind::Index)
        collectUses(model[place].operands[1], site);
    [[fallthrough]];
  case StmtKind::Update: site.defines.insert(variableOfPlace(model, stmt.operands[0])); break;
  case StmtKind::Declare:
  case StmtKind::All:
  case StmtKind::ForOne:
  case StmtKind::For:
  case StmtKind::ForDown: site.defines.insert(stmt.variable()); break;
  case StmtKind::If:
  case StmtKind::While: site.isPredicate = true; break;
  case StmtKind::Call: {
    std::set<RoutineId> seen;
    collectRoutine(stmt.routine(), site, seen);
    for (auto [parameter, argument] : llvm::zip(model[stmt.routine()].parameters, stmt.operands))
      if (model[parameter].storage == Storage::Reference)
        site.defines.insert(variableOfPlace(model, argument));
    break;
  }
  default: break;
  }
  for (ExprId operand : read)
    collectUses(operand, site);
  add(std::move(site));
}

FlowSites::Point FlowSites::step(Point from, SiteId site) {
  Point point = siteAt.add(site);
  predecessors.add(from ? std::vector{from} : std::vector<Point>());
  if (site)
    pointsOf[site].push_back(point);
  return point;
}

FlowSites::Point FlowSites::flowThrough(Point from, const Block &block) {
  for (StmtId id : block) {
    const Stmt &stmt = model[id];
    Point head = from = step(from, find(Site::Kind::Statement, id.index));
    if (stmt.kind == StmtKind::If || stmt.kind == StmtKind::Either)
      from = step({});
    else if (!stmt.blocks.empty() && stmt.kind != StmtKind::While)
      head = from = step(from);
    for (const Block &nested : stmt.blocks) {
      Point end = flowThrough(head, nested);
      predecessors[from].push_back(end);
    }
  }
  return from;
}

void FlowSites::buildFlow() {
  pointsOf.resize(sites.size());
  IdVector<StateId, std::vector<TransitionId>> outgoing(model.states.size());
  for (TransitionId id : model.transitions.ids())
    outgoing[model[id].source].push_back(id);
  for (size_t count = model.states.size(); count > 0; --count)
    restingIn.add(step({}));

  Point start = step({});
  for (VariableId id : model.variables.ids())
    start = step(start, find(Site::Kind::Initialisation, id.index));
  flowInto(flowThrough(start, model[RootState].entry), RootState, {}, false);
  for (StateId basic : model.states.ids())
    for (StateId source = basic; source && model[basic].isBasic(); source = model[source].parent)
      for (TransitionId id : outgoing[source])
        flowOfTransition(restingIn[basic], basic, id);
}

void FlowSites::flowOfTransition(Point from, StateId basic, TransitionId id) {
  const Transition &transition = model[id];
  from = step(step(from, find(Site::Kind::Trigger, id.index)), find(Site::Kind::Guard, id.index));
  if (transition.targets.empty()) {
    Point end = flowThrough(from, transition.action);
    return predecessors[restingIn[basic]].push_back(end);
  }
  StateId domain = transition.isLocal ? transition.source : model[transition.source].parent;
  while (!isInside(model, transition.targets.front(), domain))
    domain = model[domain].parent;
  for (StateId left = basic; left != domain; left = model[left].parent)
    from = flowThrough(from, model[left].exit);
  flowInto(flowThrough(from, transition.action), domain, transition.targets, false);
}

/// From inside `id`, whose own entry block has run, down to each basic state that may be entered.
void FlowSites::flowInto(Point from, StateId id, llvm::ArrayRef<StateId> targets, bool anyChild) {
  const State &state = model[id];
  if (state.isBasic())
    return predecessors[restingIn[id]].push_back(from);
  bool byDefault = targets.empty() || !isInside(model, targets.front(), id);
  StateId target = byDefault ? state.initial.front() : targets.front();
  auto mayRun = [&](const Block &block) {
    Point end = flowThrough(from, block);
    from = step(from);
    predecessors[from].push_back(end);
  };
  if (byDefault && anyChild)
    mayRun(state.initialAction);
  else if (byDefault)
    from = flowThrough(from, state.initialAction);
  if (model[target].isHistory() && model[target].parent == id) {
    mayRun(model[target].initialAction);
    anyChild = true;
  }
  for (StateId child : state.children)
    if (!model[child].isHistory() &&
        (anyChild || child == target || isInside(model, target, child)))
      flowInto(flowThrough(from, model[child].entry), child, {target}, anyChild);
}

std::vector<SiteId> FlowSites::reaching(SiteId use, VariableId variable) const {
  std::set<SiteId> found;
  if (!isOrdered) {
    for (SiteId site : sites.ids())
      if (sites[site].defines.contains(variable))
        found.insert(site);
    return {found.begin(), found.end()};
  }
  BreadthFirst<Point> earlier;
  for (Point point : pointsOf[use])
    earlier.reachAll(predecessors[point]);
  while (std::optional<Point> point = earlier.next())
    if (SiteId site = siteAt[*point]; site && sites[site].defines.contains(variable))
      found.insert(site);
    else
      earlier.reachAll(predecessors[*point]);
  return {found.begin(), found.end()};
}

} // namespace ambit
