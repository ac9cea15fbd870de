// Says what can be written at the cursor.
#pragma once

#include "Lsp/Workspace.h"

namespace ambit::lsp {

/// Puts an empty name at the cursor, finishes the statement, and asks the checker what it would
/// suggest for that name. So the scopes are those of the checker.
json::Value complete(const Workspace &workspace, const TextFile &buffer, size_t offset);

} // namespace ambit::lsp
