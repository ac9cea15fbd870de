// What follows from routines calling each other.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

namespace ambit {

/// The first expression that satisfies `test`, in `root` or any routine that it may call.
ExprId findThroughCalls(const Model &model, ExprId root,
                        llvm::function_ref<bool(const Expr &)> test);

/// Visits each expression of the code, and of each routine that it may call.
void walkThroughCalls(const Model &model, ExprId root,
                      llvm::function_ref<void(const Expr &)> visit);
void walkThroughCalls(const Model &model, const Block &block,
                      llvm::function_ref<void(const Expr &)> visit);
/// The same for each statement.
void walkStmtsThroughCalls(const Model &model, const Block &block,
                           llvm::function_ref<void(const Stmt &)> visit);

/// The state variables that the code may change, itself or in a routine that it calls.
std::set<VariableId> storedBy(const Model &model, const Block &block);

/// Where the expression reads a sensor, or asks which event is being handled.
ExprId findEnvironmentRead(const Model &model, ExprId root);

/// Where the expression asks which event is being handled.
ExprId findEventRead(const Model &model, ExprId root);

/// Where the variable's initial value reads something that has no value by then.
ExprId findEarlyRead(const Model &model, VariableId variable);

/// Whether the routine, or one that it may call, reads or changes a state variable.
bool usesStateVariables(const Model &model, RoutineId routine);

struct BadCall {
  RoutineId callee;
  Location location;
  /// Otherwise, calls nest more than MaxNesting deep.
  bool isRecursive = false;
};

std::vector<BadCall> findBadCalls(const Model &model);

/// Whether every path through the block ends in a Return, or does not end.
bool alwaysReturns(const Model &model, const Block &block);

} // namespace ambit
