// Sensors are at rest until the first step. A decision that the machine takes as it starts, and
// never again, would thus always go one way. Such a machine waits for an input instead, with which
// a test can set the sensors.
#include "IR/Names.h"
#include "IR/Walk.h"
#include "Import/Uml/Chart.h"

namespace ambit::uml {
namespace {

class FirstDecision {
public:
  explicit FirstDecision(Model &model)
      : model(model), leaving(model.states.size()), entering(model.states.size()) {
    for (TransitionId id : model.transitions.ids()) {
      leaving[model[id].source].push_back(id);
      for (StateId target : model[id].targets)
        ++entering[target];
    }
  }

  StateId find() {
    std::vector<StateId> open = {RootState};
    while (!open.empty()) {
      StateId id = open.back();
      open.pop_back();
      noteAssignments(model[id].entry);
      noteAssignments(model[id].initialAction);
      std::vector<TransitionId> ways = leaving[id];
      std::erase_if(ways, [&](TransitionId way) { return !model[way].isEventless(); });
      auto isTaken = [&](TransitionId way) { return valueAtRest(model[way].guard) != 0; };
      auto taken = llvm::find_if(ways, isTaken);
      if (taken != ways.end() && ways.size() > 1 &&
          llvm::any_of(ways, [&](TransitionId way) { return readsSensor(model[way].guard); }))
        return id;
      bool moves = taken != ways.end();
      if (moves)
        noteAssignments(model[*taken].action);
      const State &state = model[id];
      llvm::ArrayRef inside = state.kind == StateKind::Parallel ? state.children : state.initial;
      for (StateId next : moves ? llvm::ArrayRef(model[*taken].targets) : inside)
        if (entering[next] == (moves ? 1 : 0) && seen.insert(next).second)
          open.push_back(next);
    }
    return {};
  }

  /// Says whether the decision could itself become the state that waits.
  bool waitIn(StateId decision, EventId input) {
    State &root = model[RootState];
    auto isEventless = [&](TransitionId way) { return model[way].isEventless(); };
    if (root.initial != std::vector{decision} || !model[decision].isBasic() ||
        !model[decision].entry.empty() || !llvm::all_of(leaving[decision], isEventless) ||
        !llvm::all_of(root.initialAction, [&](StmtId id) { return isSimple(model[id]); }))
      return false;
    // The first action moves behind the guards, so they read what it would have stored.
    for (TransitionId id : leaving[decision]) {
      Transition &way = model[id];
      way.trigger = {{{input}}};
      if (way.guard)
        way.guard = copyOf(way.guard);
      Block action;
      for (StmtId each : root.initialAction) {
        Stmt stmt = model[each];
        for (ExprId &operand : stmt.operands)
          operand = copyOf(operand, /*substitutes=*/false);
        action.push_back(model.stmts.add(std::move(stmt)));
      }
      way.action.insert(way.action.begin(), action.begin(), action.end());
    }
    root.initialAction.clear();
    return true;
  }

private:
  void noteAssignments(const Block &block) {
    for (StmtId id : block)
      if (const Stmt &stmt = model[id];
          stmt.kind == StmtKind::Assign && model[stmt.operands[0]].kind == ExprKind::Variable)
        assigned[model[stmt.operands[0]].variable()] = {
            stmt.operands[1], valueAtRest(stmt.operands[1]), readsSensor(stmt.operands[1])};
  }

  bool reads(ExprId root, llvm::function_ref<bool(VariableId)> isWanted) const {
    bool found = false;
    walkExprs(model, root, [&](ExprId id) {
      found |= model[id].kind == ExprKind::Variable && isWanted(model[id].variable());
    });
    return found;
  }

  bool readsSensor(ExprId root) const {
    return reads(root, [&](VariableId id) {
      return model[id].storage == Storage::Sensor ||
             (assigned.contains(id) && assigned.at(id).readsSensor);
    });
  }

  /// An absent guard is true. What is neither a scalar nor an operator on them counts as 0.
  int64_t valueAtRest(ExprId id) const {
    if (!id)
      return 1;
    const Expr &expr = model[id];
    switch (expr.kind) {
    case ExprKind::Literal: return expr.value;
    case ExprKind::Variable:
      if (auto found = assigned.find(expr.variable()); found != assigned.end())
        return found->second.value;
      return model[expr.variable()].initial ? valueAtRest(model[expr.variable()].initial) : 0;
    case ExprKind::Unary: return apply(expr.op, valueAtRest(expr.operands[0]), 0).value_or(0);
    case ExprKind::Binary:
      return apply(expr.op, valueAtRest(expr.operands[0]), valueAtRest(expr.operands[1]))
          .value_or(0);
    default: return 0;
    }
  }

  /// An output, or an assignment to a variable that depends on no other.
  bool isSimple(const Stmt &stmt) const {
    if (stmt.kind == StmtKind::Emit)
      return model[stmt.event()].kind == EventKind::Output;
    return stmt.kind == StmtKind::Assign && model[stmt.operands[0]].kind == ExprKind::Variable &&
           !reads(stmt.operands[1], [&](VariableId id) { return assigned.contains(id); });
  }

  ExprId copyOf(ExprId id, bool substitutes = true) {
    Expr expr = model[id];
    if (substitutes && expr.kind == ExprKind::Variable && assigned.contains(expr.variable()))
      return copyOf(assigned.at(expr.variable()).source, /*substitutes=*/false);
    for (ExprId &operand : expr.operands)
      operand = copyOf(operand, substitutes);
    return model.exprs.add(std::move(expr));
  }

  struct Assignment {
    ExprId source;
    int64_t value;
    bool readsSensor;
  };

  Model &model;
  IdVector<StateId, std::vector<TransitionId>> leaving;
  IdVector<StateId, unsigned> entering;
  std::set<StateId> seen;
  /// The last assignment to each variable on the way from the start.
  std::map<VariableId, Assignment> assigned;
};

} // namespace

void postponeFirstDecision(Diagnostics &diags, Model &model) {
  FirstDecision search(model);
  StateId decision = search.find();
  if (!decision)
    return;
  NamePool events, states;
  for (const Event &event : model.events)
    events.claim(event.name);
  Location at = model[decision].location;
  EventId input = model.events.add({.name = events.claim("start"), .location = at});
  diags.report(diag::Convention, at,
               "the way from here depends on a sensor, so the machine starts on the input '{}', "
               "before which a test sets that",
               model[input].name);
  if (search.waitIn(decision, input))
    return;
  for (StateId id : model[RootState].children)
    states.claim(model[id].name);
  StateId waiting =
      model.addState({.name = states.claim("start"), .parent = RootState, .location = at});
  model.transitions.add(
      {.source = waiting,
       .targets = llvm::to_vector<2>(std::exchange(model[RootState].initial, {waiting})),
       .trigger = {{{input}}},
       .action = std::exchange(model[RootState].initialAction, {}),
       .location = at});
}

} // namespace ambit::uml
