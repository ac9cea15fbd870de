// Operators on what a transition leaves behind for later steps.
#include "IR/Calls.h"
#include "IR/Walk.h"
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

/// Whether it changes stored data, and does nothing else.
bool onlyStores(const Model &model, StmtId id) {
  StmtKind kind = model[id].kind;
  bool isHeard = false;
  walkStmtsThroughCalls(model, {id}, [&](const Stmt &each) {
    isHeard |= each.kind == StmtKind::Emit || each.kind == StmtKind::Output;
  });
  return (kind == StmtKind::Assign || kind == StmtKind::Update || kind == StmtKind::Call) &&
         !isHeard && !storedBy(model, {id}).empty();
}

Expr initialValueOf(Editor &editor, VariableId id, Location location) {
  const Variable &variable = editor.model[id];
  if (variable.initial)
    return editor.model[editor.copy(variable.initial)];
  TypeId type = editor.model[variable.type].kind == TypeKind::Int ? IntType : variable.type;
  return editor.make({ExprKind::Literal, valuesOf(editor.model, variable.type).initial(), type},
                     location);
}

} // namespace

void removeAssignment(const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    if (StmtKind kind = survey.model[site.id].kind;
        kind == StmtKind::Assign || kind == StmtKind::Update)
      dropStatement(survey, site, propose);
}

std::map<Unit, Change> effectRemovals(const Survey &survey) {
  std::map<Unit, std::vector<StmtSite>> stores;
  for (const StmtSite &site : survey.stmts)
    if (site.block.unit.kind != Unit::Kind::Routine && onlyStores(survey.model, site.id))
      stores[site.block.unit].push_back(site);
  std::map<Unit, Change> changes;
  for (auto &[unit, own] : stores)
    changes.emplace(unit, [sites = std::move(own)](Editor &editor) {
      for (const StmtSite &site : sites)
        std::erase(editor.edit(site.block), site.id);
    });
  return changes;
}

void removeEffect(const Survey &survey, Propose propose) {
  for (const auto &[unit, change] : effectRemovals(survey))
    for (const Block *block : blocksOf(survey.model, unit))
      if (!block->empty()) {
        propose(survey.model[block->front()].location, change);
        break;
      }
}

void addEffect(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions)
    for (TransitionId other : survey.alternativesTo(id))
      for (StmtId store : model[other].action)
        if (onlyStores(model, store))
          propose(model[id].location, [=](Editor &editor) {
            editor.bindLike(id, other);
            StmtId copied = editor.copy(Block{store}, id).front();
            editor.edit(id).action.push_back(copied);
          });
}

void addReset(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  std::map<BodyId, std::set<VariableId>> changing;
  for (const Transition &transition : model.transitions)
    changing[transition.owner].merge(storedBy(model, transition.action));
  for (const State &state : model.states)
    for (const Block *block : {&state.entry, &state.exit})
      changing[{}].merge(storedBy(model, *block));

  for (TransitionId id : survey.transitions) {
    std::set<VariableId> own = storedBy(model, model[id].action);
    if (own.empty() && model[id].targets.empty())
      continue;
    for (VariableId variable : changing[model[id].owner])
      if (!own.contains(variable) && model[model[variable].type].isOrdinal())
        propose(model[id].location, [=, location = model[id].location](Editor &editor) {
          ExprId place = editor.add(editor.make({ExprKind::Variable, variable.index}, location));
          ExprId value = editor.add(initialValueOf(editor, variable, location));
          StmtId reset = editor.add(Stmt{.operands = {place, value}, .location = location});
          editor.edit(id).action.push_back(reset);
        });
  }
}

} // namespace ambit::mutate
