// Renames a thing wherever it is named.
#pragma once

#include "Lsp/Workspace.h"

namespace ambit::lsp {

/// Tries the edits on a copy, and refuses them if they make an error or change what a name means.
/// `wanted` may be in quotes.
json::Value rename(const Workspace &workspace, const std::string &key, size_t offset,
                   llvm::StringRef wanted);

} // namespace ambit::lsp
