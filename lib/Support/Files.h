// Reading input files, and writing output files whole or not at all.
#pragma once

#include "Support/Diagnostics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace ambit {

inline constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

/// The bytes of a file, or of standard input for "-". A failure is reported at `requestedAt`.
std::optional<std::string> readBytes(Diagnostics &diags, llvm::StringRef path,
                                     Location requestedAt = {});

/// Reads a UTF-8 file into `diags.sources`, without its byte-order mark. Absent after an error.
FileId readText(Diagnostics &diags, llvm::StringRef path, Location requestedAt = {});

/// The same text for every path to one file, which need not exist.
std::string canonicalPath(llvm::StringRef path);

/// Like readText, for bytes that are already in memory.
FileId addText(Diagnostics &diags, llvm::StringRef name, std::string bytes);

/// Writes to standard output for "-", and otherwise to a temporary file that replaces `path` once
/// it is whole. If `write` reports an error, an earlier file at `path` stays as it was.
bool writeFile(Diagnostics &diags, llvm::StringRef path,
               llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace ambit
