// Every id that each kind of entity holds. Passes that mark or renumber share this one list.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// Calls `visit` with a reference to each id that an entity holds, other than those of channels,
/// points, modules and bodies, which no pass removes.
template <typename Visit>
class ReferenceVisitor {
public:
  explicit ReferenceVisitor(Visit visit) : visit(visit) {}

  template <typename Tag>
  void operator()(Id<Tag> &id) {
    if (id)
      visit(id);
  }
  template <typename T>
  void operator()(std::vector<T> &items) {
    for (T &item : items)
      (*this)(item);
  }
  void operator()(Targets &targets) {
    for (StateId &target : targets)
      (*this)(target);
  }
  template <typename T>
  void operator()(SharedList<T> &items) {
    if (!items.empty())
      (*this)(items.edit());
  }
  void operator()(Field &field) { all(field.type); }
  void operator()(Type &type) { all(type.element, type.index, type.fields); }
  void operator()(Constant &constant) { all(constant.type, constant.value); }
  void operator()(Variable &variable) { all(variable.type, variable.initial); }
  void operator()(Routine &routine) { all(routine.parameters, routine.result, routine.body); }
  void operator()(Event &event) { all(event.parameters, event.state); }
  void operator()(EventPattern &pattern) { all(pattern.event, pattern.binders); }
  void operator()(Invariant &invariant) { all(invariant.condition); }
  void operator()(Assumption &assumption) {
    all(assumption.scope, assumption.inputs, assumption.condition);
  }
  void operator()(Occurrence &occurrence) { all(occurrence.events, occurrence.guard); }
  void operator()(TemporalProperty &property) {
    all(property.trigger, property.subject, property.release, property.bound);
  }
  /// Leaves out the children, which follow from the parents.
  void operator()(State &state) {
    all(state.parent, state.initial, state.initialAction, state.entry, state.exit, state.deferred);
  }
  void operator()(Transition &transition) {
    all(transition.source, transition.targets, transition.trigger, transition.delay,
        transition.guard, transition.action, transition.from, transition.any, transition.point,
        transition.latest);
  }

  void operator()(Point &point) { all(point.dimensions); }
  void operator()(Module &module) { all(module.parameters, module.exports); }
  void operator()(StateSet &set) { all(set.states); }
  void operator()(Initializer &start) { all(start.guard, start.target, start.action); }
  void operator()(Body &body) { all(body.state, body.stateSets, body.initializers); }
  void operator()(Expr &expr) {
    all(expr.type, expr.operands);
    switch (expr.kind) {
    case ExprKind::Constant: return named(expr.constant(), expr.value);
    case ExprKind::Variable:
    case ExprKind::Exists:
    case ExprKind::Exported: return named(expr.variable(), expr.value);
    case ExprKind::Call: return named(expr.routine(), expr.value);
    case ExprKind::InState: return named(expr.state(), expr.value);
    case ExprKind::NotYet: return named(expr.event(), expr.value);
    default: return;
    }
  }
  void operator()(Stmt &stmt) {
    all(stmt.operands, stmt.blocks);
    switch (stmt.kind) {
    case StmtKind::Declare:
    case StmtKind::All:
    case StmtKind::ForOne:
    case StmtKind::For:
    case StmtKind::ForDown: return named(stmt.variable(), stmt.subject);
    case StmtKind::Emit:
    case StmtKind::Output:
    case StmtKind::Send: return named(stmt.event(), stmt.subject);
    case StmtKind::Call: return named(stmt.routine(), stmt.subject);
    default: return;
    }
  }

private:
  template <typename... Parts>
  void all(Parts &...parts) {
    ((*this)(parts), ...);
  }
  template <typename IdType, typename Index>
  void named(IdType id, Index &index) {
    visit(id);
    index = id.index;
  }

  Visit visit;
};

} // namespace ambit
