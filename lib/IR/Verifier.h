// Checks the rules that the IR's headers state, so that a fault is blamed on whoever made it.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// Reports the first rule that `model` breaks, as a fault of `author`, such as "pass 'fold'".
/// Expressions and statements that nothing refers to are ignored.
bool verify(Diagnostics &diags, const Model &model, llvm::StringRef author);

bool isWellFormed(const Model &model);
/// For a model that was well formed before these transitions were changed.
bool areWellFormed(const Model &model, llvm::ArrayRef<TransitionId> transitions);

namespace diag {
inline constexpr DiagnosticKind InvalidModel{"invalid-model"};
}

} // namespace ambit
