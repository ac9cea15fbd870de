// Visits the code of a model. Parents come before their children.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

/// Does nothing for an absent `root`.
void walkExprs(const Model &model, ExprId root, llvm::function_ref<void(ExprId)> visit);
void walkExprs(const Model &model, const Block &block, llvm::function_ref<void(ExprId)> visit);
void walkStmts(const Model &model, const Block &block, llvm::function_ref<void(StmtId)> visit);

/// Calls `visit` for each statement of the body's transitions and, if asked, its initializers.
void walkBodyStmts(const Model &model, BodyId body, bool initializersToo,
                   llvm::function_ref<void(const Stmt &)> visit);

/// Whether it reads a local or a parameter, and so has no value outside its code.
bool readsLocals(const Model &model, ExprId root);

/// Whether some part of it has a wide range as its type.
bool hasWidePart(const Model &model, ExprId root);

/// The variable that a place is, or is a part of. Absent if the expression is no place.
VariableId variableOfPlace(const Model &model, ExprId place);

} // namespace ambit
