#include "Mutation/Editor.h"

#include "Support/SortUnique.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

std::vector<const Block *> blocksOf(const Model &model, Unit unit) {
  switch (unit.kind) {
  case Unit::Kind::Transition: return {&model[TransitionId(unit.index)].action};
  case Unit::Kind::Initializer:
    return {&model[BodyId(unit.index)].initializers[unit.position].action};
  case Unit::Kind::Routine: return {&model[RoutineId(unit.index)].body};
  case Unit::Kind::State: {
    const State &state = model[StateId(unit.index)];
    return {&state.entry, &state.initialAction, &state.exit};
  }
  default: return {};
  }
}

Editor::Editor(Model &model) : model(model), exprs(model.exprs.size()), stmts(model.stmts.size()) {}

Editor::~Editor() {
  for (const std::function<void()> &step : llvm::reverse(undo))
    step();
  model.exprs.resize(exprs);
  model.stmts.resize(stmts);
}

template <typename IdType>
auto &Editor::save(IdType id) {
  undo.emplace_back([this, id, old = model[id]] { model[id] = old; });
  return model[id];
}

template <typename IdType>
auto &Editor::touch(Unit unit, IdType id) {
  touched.push_back(unit);
  return save(id);
}

Transition &Editor::edit(TransitionId id) { return touch(id, id); }
State &Editor::edit(StateId id) { return touch(id, id); }
Point &Editor::edit(PointId id) { return touch(id, id); }
Module &Editor::edit(ModuleId id) { return touch(id, id); }
Expr &Editor::edit(Unit unit, ExprId id) { return touch(unit, id); }
Stmt &Editor::edit(Unit unit, StmtId id) { return touch(unit, id); }

Initializer &Editor::edit(BodyId body, uint32_t position) {
  return touch({body, position}, body).initializers[position];
}

Block &Editor::edit(const BlockRef &block) {
  Unit unit = block.unit;
  if (block.parent)
    return edit(unit, block.parent).blocks[block.position];
  touched.push_back(unit);
  if (unit.kind == Unit::Kind::Transition)
    return save(TransitionId(unit.index)).action;
  if (unit.kind == Unit::Kind::Routine)
    return save(RoutineId(unit.index)).body;
  if (unit.kind == Unit::Kind::Initializer)
    return save(BodyId(unit.index)).initializers[unit.position].action;
  State &state = save(StateId(unit.index));
  return block.position == 0 ? state.entry : block.position == 1 ? state.initialAction : state.exit;
}

void Editor::remove(TransitionId id) {
  touched.emplace_back(id);
  removed.push_back(id);
}

void Editor::commit() {
  llvm::sort(removed, std::greater());
  for (TransitionId id : std::exchange(removed, {})) {
    auto at = [this, id] { return model.transitions.begin() + id.index; };
    undo.emplace_back([this, at, old = model[id]] {
      model.transitions.add(old);
      std::rotate(at(), model.transitions.end() - 1, model.transitions.end());
    });
    std::move(at() + 1, model.transitions.end(), at());
    model.transitions.resize(model.transitions.size() - 1);
  }
}

TransitionId Editor::add(Transition transition) {
  TransitionId id = model.transitions.add(std::move(transition));
  undo.emplace_back([this, id] { model.transitions.resize(id.index); });
  touched.emplace_back(id);
  return id;
}

StateId Editor::add(State state) {
  auto isTaken = [&](StateId sibling) { return model[sibling].name == state.name; };
  while (llvm::any_of(model[state.parent].children, isTaken))
    state.name += '_';
  save(state.parent);
  StateId id = model.addState(std::move(state));
  undo.emplace_back([this, id] { model.states.resize(id.index); });
  touched.emplace_back(id);
  return id;
}

EventId Editor::eventAbout(StateId state, EventKind kind) {
  for (EventId id : model.events.ids())
    if (model[id].state == state && model[id].kind == kind)
      return id;
  return add(Event{.kind = kind, .state = state});
}

EventId Editor::add(Event event) {
  auto isTaken = [&](const Event &other) { return other.name == event.name; };
  while (!event.name.empty() && llvm::any_of(model.events, isTaken))
    event.name += '_';
  EventId id = model.events.add(std::move(event));
  undo.emplace_back([this, id] { model.events.resize(id.index); });
  return id;
}

Expr Editor::make(const Operand &operand, Location location) {
  Expr expr{
      .kind = operand.kind, .type = operand.type, .value = operand.value, .location = location};
  if (operand.kind == ExprKind::Variable)
    expr.type = model[expr.variable()].type;
  for (uint32_t field : operand.fields)
    expr = {.kind = ExprKind::Member,
            .type = model[expr.type].fields[field].type,
            .value = field,
            .operands = {add(expr)},
            .location = location};
  return expr;
}

void Editor::wrap(Unit unit, ExprId id, Operator op, ExprId right) {
  Expr outer{.kind = right ? ExprKind::Binary : ExprKind::Unary,
             .op = op,
             .type = op == Operator::Not || isLogical(op) ? BoolType : IntType,
             .operands = {add(Expr(model[id]))},
             .location = model[id].location};
  if (right)
    outer.operands.push_back(right);
  edit(unit, id) = std::move(outer);
}

ExprId Editor::copy(ExprId id, TransitionId within) {
  if (!id)
    return {};
  Expr expr = model[id];
  for (ExprId &operand : expr.operands)
    operand = copy(operand, within);
  if (within && expr.kind == ExprKind::Variable &&
      model[expr.variable()].storage == Storage::Bound) {
    std::vector<VariableId> bound = model[within].any;
    for (const EventPatterns &patterns : model[within].trigger)
      for (const EventPattern &pattern : patterns)
        llvm::append_range(bound, pattern.binders);
    for (VariableId other : bound)
      if (other && model[other].name == model[expr.variable()].name &&
          sameType(model, model[other].type, expr.type))
        expr.value = other.index;
  }
  return add(std::move(expr));
}

Block Editor::copy(const Block &block, TransitionId within) {
  Block result;
  for (StmtId id : Block(block)) {
    Stmt stmt = model[id];
    for (ExprId &operand : stmt.operands)
      operand = copy(operand, within);
    for (Block &nested : stmt.blocks)
      nested = copy(nested, within);
    result.push_back(add(std::move(stmt)));
  }
  return result;
}

void Editor::bindLike(TransitionId id, TransitionId other) {
  auto isPlain = [&](TransitionId each) {
    return model[each].trigger.size() == 1 && model[each].trigger[0].size() == 1;
  };
  if (!isPlain(id) || !isPlain(other) || !model[id].trigger[0][0].binders.empty() ||
      model[id].trigger[0][0].event != model[other].trigger[0][0].event)
    return;
  undo.emplace_back([this, count = model.variables.size()] { model.variables.resize(count); });
  std::vector<VariableId> binders = model[other].trigger[0][0].binders;
  for (VariableId &binder : binders)
    if (binder)
      binder = model.variables.add(Variable(model[binder]));
  edit(id).trigger.edit()[0][0].binders = std::move(binders);
}

void Editor::restrict(TransitionId id, ExprId condition) {
  if (ExprId guard = model[id].guard)
    wrap(id, guard, Operator::And, condition);
  else if (!model[id].isElse)
    edit(id).guard = condition;
  else
    edit(id).action = {add(Stmt{.kind = StmtKind::If,
                                .operands = {condition},
                                .blocks = {model[id].action, {}},
                                .location = model[id].location})};
}

Transition Editor::copy(TransitionId id) {
  Transition transition = model[id];
  if (!transition.owner)
    transition.setName("");
  for (ExprId *clause :
       {&transition.guard, &transition.delay, &transition.latest, &transition.point})
    *clause = copy(*clause);
  transition.action = copy(transition.action);
  return transition;
}

std::vector<Unit> Editor::units() const {
  std::vector<Unit> all = touched;
  sortUnique(all);
  return all;
}

bool Editor::isRemoved(Unit unit) const {
  return unit.kind == Unit::Kind::Transition &&
         llvm::is_contained(removed, TransitionId(unit.index));
}

} // namespace ambit
