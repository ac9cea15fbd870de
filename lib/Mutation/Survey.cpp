#include "Mutation/Survey.h"

#include "IR/Calls.h"
#include "IR/Clauses.h"
#include "IR/Walk.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

void addWithFields(const Model &model, const Operand &whole, TypeId wanted,
                   std::vector<Operand> &found) {
  if (compatible(model, whole.type, wanted))
    found.push_back(whole);
  for (auto [position, field] : llvm::enumerate(model[whole.type].fields)) {
    Operand part = whole;
    part.type = field.type;
    part.fields.push_back(position);
    addWithFields(model, part, wanted, found);
  }
}

/// The `a` of `a.b.c`. Anything but a field is its own.
ExprId outermostRecord(const Model &model, ExprId id) {
  while (model[id].kind == ExprKind::Member)
    id = model[id].operands[0];
  return id;
}

} // namespace

std::vector<std::pair<std::string, StateId>> scopeNames(const Model &model) {
  std::vector<std::pair<std::string, StateId>> names;
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  for (StateId id : model.states.ids())
    names.emplace_back(qualified[id], id);
  for (const Body &body : model.bodies) {
    names.emplace_back(model[body.module].name, body.state);
    for (const Variable &variable : model.variables)
      if (moduleOfType(model, variable.type) == body.module)
        names.emplace_back(variable.name, body.state);
  }
  return names;
}

bool isTriggeredBy(const Transition &transition, EventId event) {
  return llvm::any_of(transition.trigger, [&](const EventPatterns &patterns) {
    return llvm::any_of(patterns, [&](const EventPattern &each) { return each.event == event; });
  });
}

Survey::Survey(const Model &model, SurveyOptions given) : model(model), options(std::move(given)) {
  for (StateId id : model.states.ids())
    if (includes(id)) {
      states.push_back(id);
      addUnit(id, {}, {});
    }
  for (BodyId id : model.bodies.ids())
    if (includes(model[id].state)) {
      bodies.push_back(id);
      for (auto [position, initializer] : llvm::enumerate(model[id].initializers))
        addUnit(Unit(id, position), initializer.guard, {});
    }
  for (TransitionId id : model.transitions.ids()) {
    byRegion[regionOf(id)].push_back(id);
    bySource[model[id].source].push_back(id);
    std::set<EventId> &alphabet = alphabets[regionOf(id)];
    for (const EventPatterns &patterns : model[id].trigger)
      for (const EventPattern &pattern : patterns)
        if (!model[pattern.event].state)
          alphabet.insert(pattern.event);
    if (!includes(model[id].source))
      continue;
    transitions.push_back(id);
    std::vector<VariableId> bound = model[id].any;
    if (!model[id].trigger.empty())
      for (const EventPattern &pattern : model[id].trigger.front())
        llvm::copy_if(pattern.binders, std::back_inserter(bound),
                      [](VariableId each) { return bool(each); });
    addUnit(id, model[id].guard, bound);
  }
  for (RoutineId id : model.routines.ids())
    if (options.includesRoutines && (!model[id].owner || includes(model[model[id].owner].state)))
      addUnit(id, {}, model[id].parameters);
}

bool Survey::includes(StateId state) const {
  return !model[state].isOutside &&
         (options.within.empty() || llvm::any_of(options.within, [&](StateId top) {
            return state == top || isInside(model, state, top);
          }));
}

void Survey::addUnit(Unit unit, ExprId guard, const std::vector<VariableId> &locals) {
  if (size_t first = exprs.size(); guard) {
    addExpr({.id = guard, .unit = unit, .locals = locals});
    markInterface(first);
  }
  for (auto [position, block] : llvm::enumerate(blocksOf(model, unit)))
    addBlock({unit, {}, static_cast<uint32_t>(position)}, *block, locals);
}

void Survey::addBlock(BlockRef where, const Block &block, std::vector<VariableId> locals) {
  for (auto [position, id] : llvm::enumerate(block)) {
    const Stmt &stmt = model[id];
    stmts.push_back({id, where, static_cast<uint32_t>(position)});
    size_t first = exprs.size();
    for (auto [at, operand] : llvm::enumerate(stmt.operands)) {
      bool isWritten =
          stmt.kind == StmtKind::Call
              ? model[model[stmt.routine()].parameters[at]].storage == Storage::Reference
              : at == 0 && (stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update);
      addExpr({operand, where.unit, nullptr, id, isWritten, false, locals});
    }
    markInterface(first);
    std::vector<VariableId> inner = locals;
    if (llvm::is_contained({StmtKind::For, StmtKind::ForDown, StmtKind::All, StmtKind::ForOne},
                           stmt.kind))
      inner.push_back(stmt.variable());
    for (auto [at, nested] : llvm::enumerate(stmt.blocks))
      addBlock({where.unit, id, static_cast<uint32_t>(at)}, nested, inner);
    if (stmt.kind == StmtKind::Declare)
      locals.push_back(stmt.variable());
  }
}

void Survey::addExpr(ExprSite site) {
  const Expr &expr = model[site.id];
  const ExprSite &added = exprs.emplace_back(site);
  // A text is one value, not a row of numbers.
  if (expr.kind == ExprKind::Aggregate && holdsCharacters(model, expr.type))
    return;
  site.parent = &added;
  for (ExprId operand : expr.operands) {
    site.id = operand;
    addExpr(site);
    site.isWritten = false;
  }
}

void Survey::markInterface(size_t firstSite) {
  auto sites = llvm::drop_begin(exprs, firstSite);
  bool isNear = llvm::any_of(sites, [&](const ExprSite &site) { return isInterface(site); });
  for (ExprSite &site : sites)
    site.isNearInterface = isNear;
}

StateId Survey::regionOf(TransitionId id) const {
  const Transition &transition = model[id];
  return transition.owner                 ? model[transition.owner].state
         : transition.source == RootState ? RootState
                                          : model[transition.source].parent;
}

llvm::ArrayRef<TransitionId> Survey::transitionsOf(StateId region) const {
  auto found = byRegion.find(region);
  return found == byRegion.end() ? llvm::ArrayRef<TransitionId>() : llvm::ArrayRef(found->second);
}

std::vector<TransitionId> Survey::alternativesTo(TransitionId id) const {
  const Transition &own = model[id];
  auto sharesCause = [&](const Transition &other) {
    if (own.trigger.empty())
      return other.trigger.empty() && sameExpr(model, own.delay, other.delay);
    return isTriggeredBy(other, own.trigger[0][0].event);
  };
  std::vector<TransitionId> found;
  for (StateId state = own.source; state; state = model[state].parent)
    if (auto leaving = bySource.find(state); leaving != bySource.end())
      llvm::copy_if(leaving->second, std::back_inserter(found),
                    [&](TransitionId other) { return other != id && sharesCause(model[other]); });
  return found;
}

std::set<VariableId> Survey::variablesDeciding(TransitionId id) const {
  std::set<VariableId> read;
  auto note = [&](const Expr &expr) {
    if (expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::State)
      read.insert(expr.variable());
  };
  walkThroughCalls(model, model[id].guard, note);
  walkThroughCalls(model, model[id].action, note);
  for (TransitionId other : alternativesTo(id))
    walkThroughCalls(model, model[other].guard, note);
  return read;
}

std::vector<StateId> Survey::siblingsOf(StateId state) const {
  std::vector<StateId> siblings;
  if (StateId parent = model[state].parent; parent && model[parent].kind == StateKind::Normal)
    llvm::copy_if(model[parent].children, std::back_inserter(siblings),
                  [&](StateId each) { return each != state && !model[each].isHistory(); });
  return siblings;
}

BodyId Survey::bodyOf(Unit unit) const {
  return unit.kind == Unit::Kind::Transition    ? model[TransitionId(unit.index)].owner
         : unit.kind == Unit::Kind::Routine     ? model[RoutineId(unit.index)].owner
         : unit.kind == Unit::Kind::Initializer ? BodyId(unit.index)
                                                : BodyId();
}

bool Survey::isVariable(const ExprSite &site) const {
  ExprId base = outermostRecord(model, site.id);
  return (model[base].kind == ExprKind::Variable || model[base].kind == ExprKind::Exported) &&
         !moduleOfType(model, model[base].type) &&
         !(site.parent && model[site.parent->id].kind == ExprKind::Member);
}

bool Survey::isInterface(const ExprSite &site) const {
  VariableId id = isVariable(site) ? variableOfPlace(model, site.id) : VariableId();
  if (!id)
    return false;
  ExprId base = outermostRecord(model, site.id);
  return model[base].kind == ExprKind::Exported ||
         (model[id].storage == Storage::Bound &&
          !llvm::is_contained(model[TransitionId(site.unit.index)].any, id));
}

bool Survey::isNumber(const ExprSite &site) const {
  return !model[site.id].isPoint() && model[site.id].kind != ExprKind::Any &&
         model[model[site.id].type].kind == TypeKind::Int;
}

std::vector<Operand> Survey::variables(Unit unit, llvm::ArrayRef<VariableId> locals,
                                       TypeId type) const {
  std::vector<VariableId> visible;
  if (BodyId body = bodyOf(unit))
    visible = variablesOf(model, body);
  else
    for (VariableId id : model.variables.ids())
      if (model[id].storage <= Storage::Sensor)
        visible.push_back(id);
  llvm::append_range(visible, locals);
  std::vector<Operand> found;
  for (VariableId id : visible)
    addWithFields(model, {ExprKind::Variable, id.index, model[id].type}, type, found);
  return found;
}

std::vector<Operand> Survey::constants(Unit unit, TypeId type) const {
  std::vector<Operand> found;
  for (ConstantId id : model.constants.ids())
    if (isVisibleIn(model, model[id].owner, bodyOf(unit)) &&
        compatible(model, model[id].type, type) && model[model[id].value].kind != ExprKind::Unbound)
      found.push_back({ExprKind::Constant, id.index, model[id].type});
  return found;
}

std::vector<Operand> Survey::requiredConstants(TypeId type) const {
  std::vector<Operand> found;
  if (model[type].kind == TypeKind::Int)
    for (int64_t value : {-1, 0, 1, INT32_MAX})
      found.push_back({ExprKind::Literal, value, IntType});
  else if (model[type].isOrdinal())
    for (int64_t value = 0; value <= model[type].high; ++value)
      found.push_back({ExprKind::Literal, value, type});
  return found;
}

} // namespace ambit
