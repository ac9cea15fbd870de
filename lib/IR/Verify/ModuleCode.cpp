// The verifier's rules for code that deals with interaction points and children.
#include "IR/Verify/CodeVerifier.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

const Module &CodeVerifier::child(ExprId id, Location parent) {
  const Type &type = model[expr(id, parent).type];
  ensure(body && !routine && type.kind == TypeKind::Module, parent,
         "a child is named by a module variable, outside routines");
  return model[type.module];
}

const Point &CodeVerifier::point(ExprId id, Location parent) {
  ensure(body && !routine && model.exprs.contains(id) && model.points.contains(model[id].point()),
         parent, "an interaction point exists, and is named outside routines");
  const Expr &node = model[id];
  llvm::ArrayRef<ExprId> indices = node.operands;
  bool isOfChild = node.kind == ExprKind::ChildPoint && !indices.empty();
  std::vector<PointId> known =
      isOfChild ? child(indices.front(), node.location).points : pointsOf(model, body);
  indices = indices.drop_front(isOfChild);
  const Point &named = model[node.point()];
  ensure((isOfChild || node.kind == ExprKind::Point) && llvm::is_contained(known, node.point()) &&
             indices.size() == named.dimensions.size(),
         node.location, "an interaction point is in scope, and has all its indices");
  for (auto [index, dimension] : llvm::zip(indices, named.dimensions))
    value(index, dimension, node.location);
  return named;
}

void CodeVerifier::verifyReception(const Transition &transition,
                                   llvm::ArrayRef<VariableId> visible) {
  scope.assign(visible);
  routine = nullptr;
  const Point &at = point(transition.point, transition.location);
  const Event &event = model[transition.trigger[0][0].event];
  ensure(model[transition.point].kind == ExprKind::Point && event.channel == at.channel &&
             event.isSentBy[1 - at.role],
         transition.location, "a transition receives what the other role of its own point sends");
}

void CodeVerifier::quantified(VariableId variable, Location location) {
  ensure(model.variables.contains(variable) && model[variable].storage == Storage::Local, location,
         "a quantifier declares a local");
  const Type &type = model[model[variable].type];
  ensure(type.isOrdinal() || (type.kind == TypeKind::Module && !routine), location,
         "a quantifier ranges over an ordinal type, or outside routines over children");
  scope.add(variable);
  counters.insert(variable);
}

void CodeVerifier::link(const Stmt &node) {
  const Point &first = point(node.operands[0], node.location);
  const Point &second = point(node.operands[1], node.location);
  auto isExternal = [&](ExprId id) {
    return model[id].kind == ExprKind::Point &&
           llvm::is_contained(model[model[body].module].points, model[id].point());
  };
  bool attaches = node.kind == StmtKind::Attach;
  ensure(first.channel == second.channel && (first.role == second.role) == attaches &&
             isExternal(node.operands[0]) == attaches &&
             (attaches ? model[node.operands[1]].kind == ExprKind::ChildPoint
                       : !isExternal(node.operands[1])),
         node.location, "a link joins points of one channel that may be joined");
}

void CodeVerifier::moduleStmt(const Stmt &node) {
  ExprId first = node.operands.front();
  llvm::ArrayRef<ExprId> arguments = llvm::ArrayRef(node.operands).drop_front();
  auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, node.location, rule); };
  if (node.kind == StmtKind::Output) {
    const Point &at = point(first, node.location);
    require(model.events.contains(node.event()), "an event exists");
    const Event &event = model[node.event()];
    require(model[first].kind == ExprKind::Point && event.channel == at.channel &&
                event.isSentBy[at.role] && arguments.size() == event.parameters.size(),
            "an output is one that the role of its own point sends, with all its arguments");
    for (auto [argument, parameter] : llvm::zip(arguments, event.parameters))
      value(argument, parameter.type, node.location);
  } else if (node.kind == StmtKind::Init) {
    const Module &header = child(first, node.location);
    ensureWritable(first, node.location);
    require(model.bodies.contains(node.body()) && &model[model[node.body()].module] == &header &&
                arguments.size() == header.parameters.size(),
            "a child starts with a body of its module, and all its arguments");
    require(mayContain(model[model[body].module].kind, header.kind),
            "a child's class suits its parent's");
    for (auto [argument, parameter] : llvm::zip(arguments, header.parameters))
      value(argument, model[parameter].type, node.location);
  } else if (node.kind == StmtKind::Connect || node.kind == StmtKind::Attach) {
    link(node);
  } else if (node.kind < StmtKind::Release && model.exprs.contains(first) &&
             model[first].isPoint()) {
    point(first, node.location);
  } else {
    child(first, node.location);
  }
}

} // namespace ambit
