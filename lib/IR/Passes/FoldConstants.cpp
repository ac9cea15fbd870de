#include "IR/Fold.h"
#include "IR/Passes.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit {
namespace {

class ConstantFolding {
public:
  explicit ConstantFolding(Model &model) : model(model), folder(model) {}

  void run() {
    for (const Constant &constant : model.constants)
      simplify(constant.value);
    for (const Variable &variable : model.variables)
      simplify(variable.initial);
    for (const Invariant &invariant : model.invariants)
      simplify(invariant.condition);
    for (const Assumption &assumption : model.assumptions)
      simplify(assumption.condition);
    for (const TemporalProperty &property : model.properties)
      for (ExprId part :
           {property.trigger.guard, property.subject.guard, property.release.guard, property.bound})
        simplify(part);
    for (Routine &routine : model.routines)
      simplify(routine.body);
    for (State &state : model.states)
      for (Block *block : {&state.entry, &state.initialAction, &state.exit})
        simplify(*block);
    // An `[else]` belongs to the timers whose delays read as its own does.
    std::set<StateId> withTimedElse;
    for (const Transition &transition : model.transitions)
      if (transition.isElse && transition.delay)
        withTimedElse.insert(transition.source);
    for (Transition &transition : model.transitions) {
      if (!withTimedElse.contains(transition.source)) {
        simplify(transition.delay);
        simplify(transition.latest);
      }
      simplify(transition.point);
      simplify(transition.guard);
      if (transition.guard && literal(transition.guard) == 1)
        transition.guard = {};
      simplify(transition.action);
    }
    for (Body &body : model.bodies)
      for (Initializer &initializer : body.initializers) {
        simplify(initializer.guard);
        simplify(initializer.action);
      }
  }

private:
  std::optional<int64_t> literal(ExprId id) const {
    return model[id].kind == ExprKind::Literal ? std::optional(model[id].value) : std::nullopt;
  }

  void simplify(ExprId id) {
    if (!id)
      return;
    Expr &expr = model[id];
    for (ExprId operand : expr.operands)
      simplify(operand);
    TypeKind kind = model[expr.type].kind;
    std::optional<int64_t> value = kind <= TypeKind::String ? folder.foldScalar(id) : std::nullopt;
    if (value)
      expr = {.type = kind == TypeKind::Int ? IntType : expr.type,
              .value = *value,
              .location = expr.location};
    else if (ExprId deciding = decidingOperand(expr))
      expr = Expr(model[deciding]);
  }

  /// The operand that the whole is equal to, because another is a literal.
  ExprId decidingOperand(const Expr &expr) const {
    if (expr.kind == ExprKind::Conditional && literal(expr.operands[0]))
      return expr.operands[*literal(expr.operands[0]) ? 1 : 2];
    if (expr.kind != ExprKind::Binary || !isLogical(expr.op))
      return {};
    int64_t neutral = expr.op == Operator::And;
    return literal(expr.operands[0]) == neutral   ? expr.operands[1]
           : literal(expr.operands[1]) == neutral ? expr.operands[0]
                                                  : ExprId();
  }

  void simplify(Block &block) {
    Block kept;
    for (StmtId id : block) {
      Stmt &stmt = model[id];
      for (ExprId operand : stmt.operands)
        simplify(operand);
      for (Block &nested : stmt.blocks)
        simplify(nested);
      if (const Block *taken = branchTaken(stmt))
        llvm::append_range(kept, *taken);
      else if (stmt.kind != StmtKind::While || literal(stmt.operands[0]) != 0)
        kept.push_back(id);
    }
    block = std::move(kept);
  }

  /// Null also for a branch with locals, which need their scope.
  const Block *branchTaken(const Stmt &stmt) const {
    if (stmt.kind != StmtKind::If || !literal(stmt.operands[0]))
      return nullptr;
    const Block &taken = stmt.blocks[*literal(stmt.operands[0]) ? 0 : 1];
    auto declares = [&](StmtId id) { return model[id].kind == StmtKind::Declare; };
    return llvm::any_of(taken, declares) ? nullptr : &taken;
  }

  Model &model;
  Folder folder;
};

} // namespace

void foldConstants(Model &model) { ConstantFolding(model).run(); }

} // namespace ambit
