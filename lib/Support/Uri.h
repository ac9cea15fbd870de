// Paths as URIs, and back.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace ambit {

/// A relative path gives a relative reference.
std::string uriOf(llvm::StringRef path);

/// Nothing unless it names a file of this machine.
std::optional<std::string> pathOfUri(llvm::StringRef uri);

} // namespace ambit
