// Diagnostics in the protocol's form.
#pragma once

#include "Lsp/Snapshot.h"

namespace ambit::lsp {

/// By the URI of the file that they are in.
using Problems = std::map<std::string, json::Array>;

/// What has no location is shown at the start of the file `uri`.
Problems problemsOf(const SourceSet &sources, const std::string &uri,
                    llvm::function_ref<bool(const Diagnostic &)> isShown);

/// Leaves out repeats, and what is past the limit for a file.
Problems merged(llvm::ArrayRef<Problems> parts);

} // namespace ambit::lsp
