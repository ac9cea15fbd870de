#include "IR/Calls.h"

#include "IR/Walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace ambit {
namespace {

class CallSearch {
public:
  explicit CallSearch(const Model &model) : model(model), heights(model.routines.size()) {}

  /// The length of the longest chain of calls that starts with this one.
  unsigned follow(RoutineId callee, Location location, unsigned depth) {
    unsigned &height = heights[callee];
    if (height == Open || depth + std::max(height, 1U) > MaxNesting) {
      bad.push_back({callee, location, height == Open});
      return 0;
    }
    if (height != 0)
      return height;
    height = Open;
    unsigned below = 0;
    auto visit = [&](const auto &node, auto call) {
      if (node.kind == call)
        below = std::max(below, follow(node.routine(), node.location, depth + 1));
    };
    // Collected first, so that the depth of the code does not multiply the depth of this search.
    std::vector<StmtId> stmts;
    std::vector<ExprId> exprs;
    walkStmts(model, model[callee].body, [&](StmtId stmt) { stmts.push_back(stmt); });
    walkExprs(model, model[callee].body, [&](ExprId expr) { exprs.push_back(expr); });
    for (StmtId stmt : stmts)
      visit(model[stmt], StmtKind::Call);
    for (ExprId expr : exprs)
      visit(model[expr], ExprKind::Call);
    return height = below + 1;
  }

  std::vector<BadCall> bad;

private:
  static constexpr unsigned Open = ~0U;

  const Model &model;
  IdVector<RoutineId, unsigned> heights;
};

bool readsEnvironment(const Model &model, const Expr &expr) {
  return expr.kind == ExprKind::NotYet ||
         (expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::Sensor);
}

/// Looks through code, and then through each routine that it may call, nearest first.
class ExprSearch {
public:
  ExprSearch(const Model &model, llvm::function_ref<bool(const Expr &)> test)
      : model(model), test(test) {}

  ExprId from(ExprId root) {
    walkExprs(model, root, [&](ExprId id) { visit(id); });
    return throughCallees();
  }
  ExprId from(const Block &block) {
    visit(block);
    return throughCallees();
  }
  ExprId from(RoutineId routine) {
    callees.insert(routine.index);
    return throughCallees();
  }
  /// Those that the search has come to.
  llvm::ArrayRef<uint32_t> routines() const { return callees.getArrayRef(); }

private:
  void visit(ExprId id) {
    if (!found && test(model[id]))
      found = id;
    if (model[id].kind == ExprKind::Call)
      callees.insert(model[id].routine().index);
  }

  void visit(const Block &block) {
    walkExprs(model, block, [&](ExprId id) { visit(id); });
    walkStmts(model, block, [&](StmtId id) {
      if (model[id].kind == StmtKind::Call)
        callees.insert(model[id].routine().index);
    });
  }

  ExprId throughCallees() {
    for (size_t next = 0; next < callees.size() && !found; ++next)
      visit(model[RoutineId(callees[next])].body);
    return found;
  }

  const Model &model;
  llvm::function_ref<bool(const Expr &)> test;
  llvm::SetVector<uint32_t> callees;
  ExprId found;
};

} // namespace

ExprId findThroughCalls(const Model &model, ExprId root,
                        llvm::function_ref<bool(const Expr &)> test) {
  return ExprSearch(model, test).from(root);
}

void walkThroughCalls(const Model &model, ExprId root,
                      llvm::function_ref<void(const Expr &)> visit) {
  ExprSearch(model, [&](const Expr &expr) { return visit(expr), false; }).from(root);
}

void walkThroughCalls(const Model &model, const Block &block,
                      llvm::function_ref<void(const Expr &)> visit) {
  ExprSearch(model, [&](const Expr &expr) { return visit(expr), false; }).from(block);
}

void walkStmtsThroughCalls(const Model &model, const Block &block,
                           llvm::function_ref<void(const Stmt &)> visit) {
  auto never = [](const Expr &) { return false; };
  ExprSearch search(model, never);
  search.from(block);
  auto visitStmt = [&](StmtId id) { visit(model[id]); };
  walkStmts(model, block, visitStmt);
  for (uint32_t routine : search.routines())
    walkStmts(model, model[RoutineId(routine)].body, visitStmt);
}

std::set<VariableId> storedBy(const Model &model, const Block &block) {
  std::set<VariableId> stored;
  auto add = [&](ExprId place) {
    if (VariableId id = variableOfPlace(model, place); id && model[id].storage == Storage::State)
      stored.insert(id);
  };
  walkStmtsThroughCalls(model, block, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Update)
      add(stmt.operands.front());
    if (stmt.kind == StmtKind::Call)
      for (auto [parameter, argument] : llvm::zip(model[stmt.routine()].parameters, stmt.operands))
        if (model[parameter].storage == Storage::Reference)
          add(argument);
  });
  return stored;
}

ExprId findEnvironmentRead(const Model &model, ExprId root) {
  return findThroughCalls(model, root,
                          [&](const Expr &expr) { return readsEnvironment(model, expr); });
}

ExprId findEventRead(const Model &model, ExprId root) {
  return findThroughCalls(model, root,
                          [](const Expr &expr) { return expr.kind == ExprKind::NotYet; });
}

ExprId findEarlyRead(const Model &model, VariableId variable) {
  return findThroughCalls(model, model[variable].initial, [&](const Expr &expr) {
    return expr.kind == ExprKind::InState || readsEnvironment(model, expr) ||
           (expr.kind == ExprKind::Variable && expr.variable() >= variable &&
            model[expr.variable()].storage == Storage::State);
  });
}

bool usesStateVariables(const Model &model, RoutineId routine) {
  auto usesState = [&](const Expr &expr) {
    return expr.kind == ExprKind::InState ||
           (expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::State);
  };
  return static_cast<bool>(ExprSearch(model, usesState).from(routine));
}

std::vector<BadCall> findBadCalls(const Model &model) {
  CallSearch search(model);
  for (RoutineId routine : model.routines.ids())
    search.follow(routine, model[routine].location, 0);
  return std::move(search.bad);
}

bool alwaysReturns(const Model &model, const Block &block) {
  return llvm::any_of(block, [&](StmtId id) {
    const Stmt &stmt = model[id];
    if (stmt.kind == StmtKind::If || stmt.kind == StmtKind::Either)
      return llvm::all_of(stmt.blocks, [&](auto &each) { return alwaysReturns(model, each); });
    if (stmt.kind == StmtKind::While)
      return model[stmt.operands[0]].kind == ExprKind::Literal && model[stmt.operands[0]].value;
    return stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Unbound ||
           stmt.kind == StmtKind::Fail;
  });
}

} // namespace ambit
