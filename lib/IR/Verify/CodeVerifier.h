// The verifier's rules for expressions and statements.
#pragma once

#include "IR/Verify/LocalNames.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <set>

namespace ambit {

/// Thrown at the first broken rule, so that later rules can rely on earlier ones.
struct BrokenRule {
  Location location;
  llvm::StringRef rule;
};

inline void ensure(bool holds, Location location, llvm::StringRef rule) {
  if (!holds)
    throw BrokenRule{location, rule};
}

class CodeVerifier {
public:
  explicit CodeVerifier(const Model &model)
      : model(model), seenExprs(model.exprs.size()), seenStmts(model.stmts.size()), scope(model) {}

  /// `visible` are the binders or parameters in scope.
  void verifyValue(ExprId expr, TypeId expected, Location owner,
                   llvm::ArrayRef<VariableId> visible = {});
  void verifyBlock(const Block &block, Location owner, llvm::ArrayRef<VariableId> visible = {},
                   const Routine *within = nullptr);
  void verifyReception(const Transition &transition, llvm::ArrayRef<VariableId> visible);
  /// The code that follows belongs to this body, which is absent outside systems.
  void enterBody(BodyId owner) { body = owner; }

private:
  const Expr &expr(ExprId id, Location parent, bool isIndexed = false);
  void value(ExprId id, TypeId expected, Location parent);
  /// Like `value`, but this one may be chosen or made up.
  void assigned(ExprId id, TypeId expected, Location parent);
  void literal(const Expr &node);
  void variable(const Expr &node);
  void operation(const Expr &node);
  void part(const Expr &node, bool isIndexed);
  void listOperation(const Expr &node);
  void aggregate(const Expr &node);
  void call(RoutineId callee, llvm::ArrayRef<ExprId> arguments, Location location);
  void ensureVisible(llvm::StringRef name, VariableId meant, Location location);
  void ensureWritable(ExprId place, Location location);

  void block(const Block &stmts, Location parent);
  void stmt(const Stmt &node);
  void shape(const Stmt &node);
  TypeId local(const Stmt &node);
  void emit(const Stmt &node);

  // ModuleCode.cpp
  const Module &child(ExprId id, Location parent);
  const Point &point(ExprId id, Location parent);
  /// Brings the variable into scope.
  void quantified(VariableId variable, Location location);
  void link(const Stmt &node);
  void moduleStmt(const Stmt &node);

  const Model &model;
  IdVector<ExprId, char> seenExprs;
  IdVector<StmtId, char> seenStmts;
  LocalNames scope;
  /// The variables of loops and quantifiers.
  std::set<VariableId> counters;
  /// Null outside routines.
  const Routine *routine = nullptr;
  unsigned exprDepth = 0;
  unsigned blockDepth = 0;
  BodyId body;
};

void verifyBodies(const Model &model, CodeVerifier &code);
void verifyModuleClauses(const Model &model, const Transition &transition, CodeVerifier &code);

} // namespace ambit
