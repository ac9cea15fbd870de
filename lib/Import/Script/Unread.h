// ECMAScript that the parser cannot follow: where it ends, and which names it may change.
#pragma once

#include "Import/Script/ScriptTokens.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit {

// These two count the first of `tokens`, which end with an End token.
size_t lengthOfStatement(llvm::ArrayRef<ScriptToken> tokens);
/// Up to a comma, a semicolon or a bracket that was opened earlier.
size_t lengthOfExpression(llvm::ArrayRef<ScriptToken> tokens);

/// An Unread node for at least one token.
Script unreadScript(llvm::ArrayRef<ScriptToken> tokens, const Untranslatable &problem);
/// The same for text that cannot even be split into tokens.
Script unreadScript(const Snippet &source, const Untranslatable &problem);

} // namespace ambit
