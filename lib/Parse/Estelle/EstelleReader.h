// Turns ISO 9074 text into the syntax tree of a system.
#pragma once

#include "Parse/Ast.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// Unless it is abandoned, the file holds one model.
ast::File readEstelleSyntax(Diagnostics &diags, FileId source, llvm::ArrayRef<FileId> bindings);

} // namespace ambit
