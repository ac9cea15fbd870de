// Keeps a command from writing over a file that it reads, or twice to the same file.
#pragma once

#include "Driver/Command.h"
#include "IR/Model.h"

namespace ambit {

/// Reports each such file, and returns false if there is one. It knows the files of the command
/// line, those that have been read so far, and with a `model` those that go beside its suites.
bool guardFiles(const Invocation &invocation, const Model *model = nullptr);

/// Whether guardFiles has failed, after which nothing may be written.
bool hasRefusedFiles(const Diagnostics &diags);

/// Whether both paths lead to one regular file, or would once it is written.
bool isSameFile(llvm::StringRef a, llvm::StringRef b);

/// Warns if `-o` replaces this file, which is in that format, and it has comments. False if
/// `--werror` forbids that.
bool mayLoseComments(const Invocation &invocation, FileId file, std::string_view format);

} // namespace ambit
