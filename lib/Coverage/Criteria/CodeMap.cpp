#include "Coverage/Criteria/CodeMap.h"

#include "IR/Walk.h"
#include "Support/BreadthFirst.h"

#include <deque>
#include <set>

namespace ambit {
namespace {

constexpr size_t MaxAimsAtPlace = 8, MaxConditionsAtPlace = 8;

} // namespace

CodeMap::CodeMap(const Model &model) : model(model) {
  for (VariableId id : model.variables.ids())
    if (const Variable &variable = model[id];
        variable.initial && !(variable.owner && model[model[variable.owner].state].isOutside))
      add(variable.initial, addPiece({.owner = variable.owner}));
  for (BodyId id : model.bodies.ids())
    for (const Initializer &initializer : model[id].initializers)
      if (!model[model[id].state].isOutside) {
        Place place = addPiece({.owner = id});
        add(initializer.guard, place);
        add(initializer.action, place);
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

CodeMap::Place CodeMap::addPiece(Piece piece) {
  pieces.push_back(std::move(piece));
  return {static_cast<uint32_t>(pieces.size() - 1)};
}

void CodeMap::add(const Block &block, const Place &place) {
  for (StmtId id : block) {
    const Stmt &stmt = model[id];
    stmts.emplace(id, place);
    if (stmt.kind == StmtKind::Call)
      addCall(stmt.routine(), place);
    for (ExprId operand : stmt.operands)
      add(operand, place);
    bool branches = stmt.kind == StmtKind::If || stmt.kind == StmtKind::While;
    for (auto [way, inner] : llvm::enumerate(stmt.blocks))
      add(inner, branches ? within(place, stmt.operands[0], way == 0) : place);
  }
}

void CodeMap::add(ExprId id, const Place &place) {
  if (!id)
    return;
  const Expr &expr = model[id];
  exprs.emplace(id, place);
  if (expr.kind == ExprKind::Call)
    addCall(expr.routine(), place);
  for (auto [position, operand] : llvm::enumerate(expr.operands)) {
    bool isArm = expr.kind == ExprKind::Conditional && position != 0;
    add(operand, isArm ? within(place, expr.operands[0], position == 1) : place);
  }
}

void CodeMap::addCall(RoutineId routine, const Place &place) {
  if (!pieceOfRoutine.contains(routine)) {
    pieceOfRoutine[routine] = addPiece({.isRoutine = true}).piece;
    unmapped.push_back(routine);
  }
  pieces[pieceOfRoutine[routine]].calls.push_back(place);
}

CodeMap::Place CodeMap::within(Place place, ExprId condition, bool truth) const {
  if (place.conditions.size() < MaxConditionsAtPlace && !readsLocals(model, condition))
    place.conditions.push_back({condition, truth});
  return place;
}

void CodeMap::forEachOrigin(const Place &place,
                            llvm::function_ref<void(const Piece &, const Place &)> visit) const {
  BreadthFirst<Place, Unfiltered> ways;
  std::set<uint32_t> seen = {place.piece};
  for (ways.reach(place); std::optional<Place> way = ways.next();) {
    const Piece &piece = pieces[way->piece];
    if (!piece.isRoutine)
      visit(piece, *way);
    for (Place call : piece.calls)
      if (seen.insert(call.piece).second) {
        llvm::append_range(call.conditions, way->conditions);
        ways.reach(std::move(call));
      }
  }
}

void CodeMap::addAims(const Place &place, std::vector<Aim> &aims) const {
  forEachOrigin(place, [&](const Piece &piece, const Place &way) {
    if (aims.size() < MaxAimsAtPlace && piece.occasion != Aim())
      aims.emplace_back(piece.occasion).conditions = way.conditions;
  });
}

Prerequisite CodeMap::prerequisiteOf(const Place &place) const {
  Prerequisite signs;
  bool isKnown = true;
  forEachOrigin(place, [&](const Piece &piece, const Place &) {
    isKnown &= piece.sign.has_value();
    if (piece.sign)
      signs.push_back(*piece.sign);
  });
  return isKnown ? signs : Prerequisite();
}

BodyId CodeMap::ownerOf(const Place &place) const {
  std::set<BodyId> owners;
  forEachOrigin(place, [&](const Piece &piece, const Place &) { owners.insert(piece.owner); });
  return owners.size() == 1 ? *owners.begin() : BodyId();
}

} // namespace ambit
