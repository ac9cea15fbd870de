#include "Coverage/Criteria/CodeMap.h"

#include "IR/Walk.h"
#include "Support/BreadthFirst.h"

#include <deque>
#include <set>

namespace ambit {
namespace {

constexpr size_t MaxAimsAtSpot = 8, MaxConditionsAtSpot = 8;

} // namespace

CodeMap::CodeMap(const Model &model) : model(model) {
  for (VariableId id : model.variables.ids())
    if (const Variable &variable = model[id];
        variable.initial && !(variable.owner && model[model[variable.owner].state].isOutside))
      add(variable.initial, addPiece({.owner = variable.owner}));
  for (BodyId id : model.bodies.ids())
    for (const Initializer &initializer : model[id].initializers)
      if (!model[model[id].state].isOutside) {
        Spot spot = addPiece({.owner = id});
        add(initializer.guard, spot);
        add(initializer.action, spot);
      }
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    Piece piece{.occasion = {.state = state.isHistory() ? state.parent : id}};
    if (state.parent && !state.isHistory())
      piece.sign = sign::Enters{id};
    for (const Block *block : {&state.entry, &state.initialAction, &state.exit})
      if (!block->empty())
        add(*block, addPiece(piece));
  }
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    for (ExprId asked : {transition.point, transition.guard, transition.delay, transition.latest})
      if (asked)
        add(asked, addPiece({{.transition = id, .fires = false}, {}, transition.owner}));
    if (!transition.action.empty())
      add(transition.action, addPiece({{id}, sign::Fires{id}, transition.owner}));
  }
  while (!unmapped.empty()) {
    RoutineId routine = unmapped.back();
    unmapped.pop_back();
    add(model[routine].body, {pieceOfRoutine[routine]});
  }
}

CodeMap::Spot CodeMap::addPiece(Piece piece) {
  pieces.push_back(std::move(piece));
  return {static_cast<uint32_t>(pieces.size() - 1)};
}

void CodeMap::add(const Block &block, const Spot &spot) {
  for (StmtId id : block) {
    const Stmt &stmt = model[id];
    stmts.emplace(id, spot);
    if (stmt.kind == StmtKind::Call)
      addCall(stmt.routine(), spot);
    for (ExprId operand : stmt.operands)
      add(operand, spot);
    bool branches = stmt.kind == StmtKind::If || stmt.kind == StmtKind::While;
    for (auto [way, inner] : llvm::enumerate(stmt.blocks))
      add(inner, branches ? within(spot, stmt.operands[0], way == 0) : spot);
  }
}

void CodeMap::add(ExprId id, const Spot &spot) {
  if (!id)
    return;
  const Expr &expr = model[id];
  exprs.emplace(id, spot);
  if (expr.kind == ExprKind::Call)
    addCall(expr.routine(), spot);
  for (auto [position, operand] : llvm::enumerate(expr.operands)) {
    bool isArm = expr.kind == ExprKind::Conditional && position != 0;
    add(operand, isArm ? within(spot, expr.operands[0], position == 1) : spot);
  }
}

void CodeMap::addCall(RoutineId routine, const Spot &spot) {
  if (!pieceOfRoutine.contains(routine)) {
    pieceOfRoutine[routine] = addPiece({.isRoutine = true}).piece;
    unmapped.push_back(routine);
  }
  pieces[pieceOfRoutine[routine]].calls.push_back(spot);
}

CodeMap::Spot CodeMap::within(Spot spot, ExprId condition, bool truth) const {
  if (spot.conditions.size() < MaxConditionsAtSpot && !readsLocals(model, condition))
    spot.conditions.push_back({condition, truth});
  return spot;
}

void CodeMap::forEachOrigin(const Spot &spot,
                            llvm::function_ref<void(const Piece &, const Spot &)> visit) const {
  BreadthFirst<Spot, Unfiltered> ways;
  std::set<uint32_t> seen = {spot.piece};
  for (ways.reach(spot); std::optional<Spot> way = ways.next();) {
    const Piece &piece = pieces[way->piece];
    if (!piece.isRoutine)
      visit(piece, *way);
    for (Spot call : piece.calls)
      if (seen.insert(call.piece).second) {
        llvm::append_range(call.conditions, way->conditions);
        ways.reach(std::move(call));
      }
  }
}

void CodeMap::addAims(const Spot &spot, std::vector<Aim> &aims) const {
  forEachOrigin(spot, [&](const Piece &piece, const Spot &way) {
    if (aims.size() < MaxAimsAtSpot && piece.occasion != Aim())
      aims.emplace_back(piece.occasion).conditions = way.conditions;
  });
}

Prerequisite CodeMap::prerequisiteOf(const Spot &spot) const {
  Prerequisite signs;
  bool isKnown = true;
  forEachOrigin(spot, [&](const Piece &piece, const Spot &) {
    isKnown &= piece.sign.has_value();
    if (piece.sign)
      signs.push_back(*piece.sign);
  });
  return isKnown ? signs : Prerequisite();
}

BodyId CodeMap::ownerOf(const Spot &spot) const {
  std::set<BodyId> owners;
  forEachOrigin(spot, [&](const Piece &piece, const Spot &) { owners.insert(piece.owner); });
  return owners.size() == 1 ? *owners.begin() : BodyId();
}

} // namespace ambit
